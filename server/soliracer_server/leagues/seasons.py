"""Season tables. A small one is worked out whenever it is asked for, and a large one is kept."""

import asyncio

from cachetools import TTLCache

from ..core.site import Site
from ..players import store as players
from . import store as leagues
from .rows import LeagueRow
from .store import SeasonLine

LARGE_TABLE = 200
TABLES_KEPT = 8
KEPT_S = 3600


class Seasons:
    def __init__(self, site: Site) -> None:
        self._db = site.db
        self._kept: TTLCache[object, list[SeasonLine]] = TTLCache(TABLES_KEPT, KEPT_S)
        # One at a time, so that they cannot take all of the database's connections.
        self._computing = asyncio.Lock()

    async def table(self, league: LeagueRow, days: dict[str, int], bots: bool) -> list[SeasonLine]:
        """`days` has the revision of each race that counts."""
        key = (*days.items(), bots, league.best_days, league.moves)
        if lines := self._kept.get(key):
            return lines
        async with self._computing:
            lines = self._kept.get(key) or await leagues.season(self._db, league, list(days), bots)
            if len(lines) > LARGE_TABLE:
                self._kept[key] = lines
        return lines

    async def note_rename(self, player: str) -> None:
        if self._kept or self._computing.locked():
            async with self._computing:
                row = await players.get(self._db, player)
                for lines in list(self._kept.values()):
                    for line in lines:
                        if row and line.player == player:
                            line.name = row.name

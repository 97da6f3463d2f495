"""Season tables. A small one is worked out whenever it is asked for, and a large one is kept."""

import asyncio
import time

from ..store import leagues
from ..store.database import Database
from ..store.leagues import SeasonLine
from ..store.rows import LeagueRow

LARGE_TABLE = 200
TABLES_KEPT = 8
# A day that closes or an entry that is voided shows at once. Only a new name waits this long.
KEPT_S = 3600


class Seasons:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._kept: dict[object, tuple[float, list[SeasonLine]]] = {}
        # One at a time, so that they cannot take all of the database's connections.
        self._computing = asyncio.Lock()

    async def table(self, league: LeagueRow, days: dict[str, int], bots: bool) -> list[SeasonLine]:
        """`days` has the revision of each race that counts."""
        key = (*days.items(), bots, league.best_days)
        if lines := self._recall(key):
            return lines
        async with self._computing:
            lines = self._recall(key) or await leagues.season(self._db, league, list(days), bots)
        if len(lines) > LARGE_TABLE:
            self._kept[key] = (time.monotonic() + KEPT_S, lines)
            if len(self._kept) > TABLES_KEPT:
                del self._kept[next(iter(self._kept))]
        return lines

    def _recall(self, key: object) -> list[SeasonLine] | None:
        until, lines = self._kept.get(key, (0.0, None))
        return lines if until > time.monotonic() else None

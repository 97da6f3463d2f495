"""Season tables. A small one is worked out whenever it is asked for, and a large one is kept."""

import asyncio

from cachetools import TTLCache

from ..core.site import Site
from ..db.database import Reader
from ..db.rows import Row
from ..players import store as players
from ..races.store.attempts import RESULTS
from .rows import LeagueRow

LARGE_TABLE = 200
TABLES_KEPT = 8
KEPT_S = 3600


class SeasonLine(Row, kw_only=True):
    rank: int
    player: str
    name: str
    points: float
    days: int
    counted: int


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
            lines = self._kept.get(key) or await _work_out(self._db, league, list(days), bots)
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


async def _work_out(
    db: Reader, league: LeagueRow, races: list[str], bots: bool
) -> list[SeasonLine]:
    """One division's table over `races`, best first.

    A day's matchpoints are the share of the others beaten, a tie counting half. `cume_dist` is
    the share of the field that a player equals or beats, and `rank` counts those beaten, plus one.
    """
    sql = f"""
        WITH results AS (
            SELECT CASE WHEN m.race IS NULL THEN a.player ELSE m.holder END AS player,
                a.race, a.score, a.tiebreak
            FROM {RESULTS} a LEFT JOIN moved_entries m ON m.player = a.player AND m.race = a.race
            WHERE a.race {db.one_of("$1")} AND a.bot = $2
        ), placed AS (
            SELECT player, count(*) OVER (PARTITION BY race) AS field,
                rank() OVER worst_first - 1 AS beaten, cume_dist() OVER worst_first AS matched
            FROM results WINDOW worst_first AS (PARTITION BY race ORDER BY score, tiebreak DESC)
        ), scored AS (
            SELECT player, CASE WHEN field = 1 THEN 50
                ELSE 50 * (beaten + round(matched * field) - 1) / (field - 1) END AS points
            FROM placed
        ), ordered AS (
            SELECT player, points,
                row_number() OVER (PARTITION BY player ORDER BY points DESC) AS nth_best
            FROM scored
        ), totals AS (
            SELECT player, sum(points) FILTER (WHERE nth_best <= $3) AS points, count(*) AS days,
                count(*) FILTER (WHERE nth_best <= $3) AS counted
            FROM ordered GROUP BY player
        )
        SELECT rank() OVER (ORDER BY round(points * 1000000) DESC) AS place,
            player, name, points, days, counted
        FROM totals JOIN {players.NAMES} p ON p.id = player ORDER BY place, player"""
    return await db.fetch(SeasonLine, sql, races, bots, league.best_days or len(races))

"""Whose season each entry of a league counts for.

It is its player's, unless `moved_entries` names another holder, or nobody. The attempt itself is
never touched, so a day's table and its record stay as they were played.
"""

from ..db.database import Reader, Transaction, fetch_count, fetch_texts
from ..db.rows import Row

_SPENT = "(a.status <> 'waiting' OR a.removed = 'voided')"
_HELD = f"""FROM races r
    LEFT JOIN moved_entries m ON m.holder = $2 AND m.race = r.code
    LEFT JOIN moved_entries own ON own.player = $2 AND own.race = r.code
    LEFT JOIN attempts a ON a.race = r.code AND {_SPENT}
        AND a.player = coalesce(m.player, CASE WHEN own.race IS NULL THEN $2 END)
    WHERE r.league = $1 AND r.day IS NOT NULL"""


class Day(Row, kw_only=True):
    """`played_as` is the identity whose entry the player holds, if there is one."""

    day: str
    race: str
    played_as: str | None
    started_at: int | None
    voided: bool


async def days(db: Reader, league: str, player: str) -> list[Day]:
    """Each day that had a daily, in order."""
    sql = f"""SELECT r.day, r.code, a.player, a.started_at, coalesce(a.removed, '') = 'voided'
        {_HELD} ORDER BY r.day"""
    return await db.fetch(Day, sql, league, player)


async def holds_anothers(db: Reader, race: str, player: str) -> bool:
    sql = "SELECT count(*) FROM moved_entries WHERE holder = $2 AND race = $1 AND player <> $2"
    return await fetch_count(db, sql, race, player) > 0


async def has_entered(db: Reader, league: str, player: str) -> bool:
    sql = """SELECT count(*) FROM races r CROSS JOIN attempts a
        WHERE r.league = $1 AND a.race = r.code AND a.player = $2"""
    return await fetch_count(db, sql, league, player) > 0


async def leagues_played(db: Reader, player: str) -> list[str]:
    """Those with a finished day that the player entered."""
    sql = """SELECT DISTINCT r.league FROM attempts a CROSS JOIN races r
        WHERE a.player = $1 AND r.code = a.race AND r.day IS NOT NULL AND r.state = 'finished'"""
    return await fetch_texts(db, sql, player)


async def move(tx: Transaction, league: str, old: str, new: str) -> None:
    """Of a day that both have played, the first attempt counts: the second had seen the deal."""
    already = {day.race: day for day in await days(tx, league, new) if day.played_as}
    rows: list[tuple[str | None, ...]] = []
    for day in await days(tx, league, old):
        if day.played_as:
            both = filter(None, (day, already.get(day.race)))
            first, *later = sorted(both, key=lambda each: each.started_at or 0)
            rows += [(each.played_as, each.race, league, None) for each in later]
            rows.append((first.played_as, first.race, league, new))
    sql = """INSERT INTO moved_entries (player, race, league, holder) VALUES ($1, $2, $3, $4)
        ON CONFLICT (player, race) DO UPDATE SET holder = $4"""
    await tx.execute_many(sql, rows)


async def forget_moves(tx: Transaction, player: str) -> set[str]:
    """Nothing ties the player's entries to another identity any more. Returns their leagues."""
    sql = "DELETE FROM moved_entries WHERE player = $1 RETURNING league"
    return set(await fetch_texts(tx, sql, player))

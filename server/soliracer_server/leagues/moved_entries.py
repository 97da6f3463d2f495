"""Whose season each entry of a league counts for.

It is its player's, unless `moved_entries` names another holder, or nobody. The attempt itself is
never touched, so a day's table and its record stay as they were played.
"""

from typing import NamedTuple

from ..db.database import Reader, Transaction, fetch_count, fetch_texts
from ..races.store import dailies


class Day(NamedTuple):
    """`played_as` is the identity whose entry the player holds, if there is one."""

    day: str
    race: str
    played_as: str | None = None
    started_at: int | None = None
    voided: bool = False


async def days(db: Reader, league: str, player: str) -> list[Day]:
    """Each day that had a daily, in order."""
    sql = """SELECT player, race, holder FROM moved_entries
        WHERE league = $1 AND (holder = $2 OR player = $2)"""
    moved = await db.fetch(tuple[str, str, str | None], sql, league, player)
    holders = {(played_as, race): holder for played_as, race, holder in moved}
    held = {
        each.race: Day(each.day, each.race, each.player, each.started_at, each.voided)
        for each in await dailies.entries(db, league, [*{player, *(row[0] for row in moved)}])
        if holders.get((each.player, each.race), each.player) == player
    }
    return [held.get(race) or Day(day, race) for day, race in await dailies.days(db, league)]


async def holds_anothers(db: Reader, race: str, player: str) -> bool:
    sql = "SELECT count(*) FROM moved_entries WHERE holder = $2 AND race = $1 AND player <> $2"
    return await fetch_count(db, sql, race, player) > 0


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

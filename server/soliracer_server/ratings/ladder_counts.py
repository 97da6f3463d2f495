"""Where each rating stands on its ladder, and how many stand at each height.

With those counts, a rank or a page costs the same however many players are rated. Lock the
players' own rows first, and the counts last.
"""

from collections import Counter
from collections.abc import Mapping

from soliracer_client.protocol.common import Division

from ..db.database import Database, Reader, Transaction, fetch_count, fetch_one
from . import limits
from .model import Skill

UNRANKED_DROP = 1_000_000
"""Taken from a rating that has no rank, so that one index holds a whole ladder in order."""
LOWEST_RANKED = -UNRANKED_DROP // 2
DAY_MS = 24 * 3600 * 1000
# On SQLite, moves wait for the transaction.
ROWS_AT_ONCE = 200

IN_DIVISION: dict[Division, str] = {
    "all": "game = $1",
    "humans": "game = $1 AND bot = FALSE",
    "bots": "game = $1 AND bot = TRUE",
}


def height(skill: Skill) -> int:
    return skill.rating - (UNRANKED_DROP if skill.tests_left else 0)


async def move(tx: Transaction, game: str, heights: Mapping[str, int | None]) -> None:
    """Give players new heights. None takes one off the ladder."""
    sql = f"SELECT player, bot, height FROM ratings WHERE game = $1 AND player {tx.one_of('$2')}"
    more = Counter[tuple[bool, int]]()
    for player, bot, old in await tx.fetch(tuple[str, bool, int | None], sql, game, list(heights)):
        for at, step in ((old, -1), (heights[player], 1)):
            if at is not None:
                more[bot, at] += step
    await tx.execute_many(
        "UPDATE ratings SET height = $3 WHERE game = $1 AND player = $2",
        [(game, *each) for each in heights.items()],
    )
    await tx.execute_many(
        """INSERT INTO ladder_counts (game, bot, height, players) VALUES ($1, $2, $3, $4)
        ON CONFLICT (game, bot, height) DO UPDATE SET players = ladder_counts.players + $4""",
        [(game, *at, count) for at, count in sorted(more.items()) if count],
    )


async def unrank_inactive(db: Database, game: str, now: int) -> None:
    """A ladder is put right when somebody looks at it, so no timer need watch it."""
    sql = f"""SELECT player, height FROM ratings
        WHERE game = $1 AND height > {LOWEST_RANKED} AND raced_at <= $2"""
    since = now - limits.RANKED_WITHOUT_A_RACE_DAYS * DAY_MS
    while await db.fetch(tuple[str, int], f"{sql} LIMIT 1", game, since):
        async with db.transaction() as tx:
            some = f"{sql} ORDER BY player LIMIT {ROWS_AT_ONCE} {tx.for_update}"
            rows = await tx.fetch(tuple[str, int], some, game, since)
            await move(tx, game, {player: at - UNRANKED_DROP for player, at in rows})


async def count_above(db: Reader, game: str, division: Division, at: int) -> int:
    sql = f"""SELECT coalesce(sum(players), 0) FROM ladder_counts
        WHERE {IN_DIVISION[division]} AND height > $2"""
    return await fetch_count(db, sql, game, at)


async def height_at(db: Reader, game: str, division: Division, offset: int) -> int | None:
    """Of the row that has `offset` rows before it, if there is one."""
    sql = f"""SELECT height FROM (
            SELECT height, sum(players) OVER (ORDER BY height DESC) AS through
            FROM ladder_counts WHERE {IN_DIVISION[division]}
        ) running WHERE through > $2 ORDER BY height DESC LIMIT 1"""
    found = await fetch_one(db, tuple[int], sql, game, offset)
    return found[0] if found else None

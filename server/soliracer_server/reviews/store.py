"""Kept reviews."""

from ..db.database import Reader, Transaction, fetch_one
from ..db.migrations import Schema
from ..db.rows import Row
from ..races.store.rows import Attempt

# A row without a line is a server's claim to be making that review.
_VERSION_1 = (
    """CREATE TABLE reviews (
        player TEXT NOT NULL,
        race TEXT NOT NULL,
        claimed_at BIGINT NOT NULL,
        winnable_until INTEGER,
        line TEXT,
        PRIMARY KEY (player, race)
    )""",
)
SCHEMA = Schema([_VERSION_1])


class StoredReview(Row, kw_only=True):
    claimed_at: int
    winnable_until: int | None
    line: str | None


async def get(db: Reader, attempt: Attempt) -> StoredReview | None:
    sql = "SELECT claimed_at, winnable_until, line FROM reviews WHERE player = $1 AND race = $2"
    return await fetch_one(db, StoredReview, sql, attempt.player, attempt.race)


async def claim(tx: Transaction, attempt: Attempt, now: int, lapsed_at: int) -> bool:
    """False if the review is made, or has been claimed since `lapsed_at`."""
    sql = """INSERT INTO reviews (player, race, claimed_at) VALUES ($1, $2, $3)
        ON CONFLICT (player, race) DO UPDATE SET claimed_at = $3
        WHERE reviews.line IS NULL AND reviews.claimed_at <= $4"""
    return await tx.execute(sql, attempt.player, attempt.race, now, lapsed_at) == 1


async def keep(tx: Transaction, attempt: Attempt, until: int | None, line: list[str]) -> None:
    """The first to be made stays, since somebody may have been shown it."""
    sql = """UPDATE reviews SET winnable_until = $3, line = $4
        WHERE player = $1 AND race = $2 AND line IS NULL"""
    await tx.execute(sql, attempt.player, attempt.race, until, " ".join(line))

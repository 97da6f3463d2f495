"""Invitations to races that have not finished."""

from ..db.database import Reader, Transaction, fetch_count, fetch_texts
from ..db.migrations import Schema

_VERSION_1 = (
    """CREATE TABLE invitations (
        race TEXT NOT NULL,
        player TEXT NOT NULL,
        sender TEXT NOT NULL,
        declined BOOLEAN NOT NULL,
        PRIMARY KEY (race, player)
    )""",
)
SCHEMA = Schema([_VERSION_1])


async def add(tx: Transaction, race: str, player: str, sender: str) -> None:
    sql = """INSERT INTO invitations (race, player, sender, declined) VALUES ($1, $2, $3, FALSE)
        ON CONFLICT (race, player) DO UPDATE SET sender = $3, declined = FALSE"""
    await tx.execute(sql, race, player, sender)


async def has_declined(db: Reader, race: str, player: str) -> bool:
    sql = "SELECT count(*) FROM invitations WHERE race = $1 AND player = $2 AND declined"
    return await fetch_count(db, sql, race, player) > 0


async def decline(tx: Transaction, race: str, player: str) -> str | None:
    """Who sent it, if there was one to decline."""
    sql = """UPDATE invitations SET declined = TRUE
        WHERE race = $1 AND player = $2 AND NOT declined RETURNING sender"""
    return next(iter(await fetch_texts(tx, sql, race, player)), None)


async def drop_all(tx: Transaction, race: str) -> None:
    await tx.execute("DELETE FROM invitations WHERE race = $1", race)

"""Invitations to races that have not finished."""

from ..db.database import Reader, Transaction, fetch_one, fetch_texts
from ..db.migrations import Schema
from ..db.rows import Row, columns

_VERSION_1 = (
    """CREATE TABLE invitations (
        race TEXT NOT NULL,
        player TEXT NOT NULL,
        sender TEXT NOT NULL,
        declined BOOLEAN NOT NULL,
        PRIMARY KEY (race, player)
    )""",
)
_VERSION_2 = (
    "ALTER TABLE invitations ADD COLUMN sent_at BIGINT NOT NULL DEFAULT 0",
    "CREATE INDEX invitations_by_player ON invitations (player, sent_at)",
)
SCHEMA = Schema([_VERSION_1, _VERSION_2])


class Invitation(Row, kw_only=True):
    race: str
    player: str
    sender: str
    declined: bool
    sent_at: int


_SELECT = f"SELECT {columns(Invitation)} FROM invitations"


async def add(tx: Transaction, race: str, player: str, sender: str, now: int) -> None:
    sql = """INSERT INTO invitations (race, player, sender, declined, sent_at)
        VALUES ($1, $2, $3, FALSE, $4)
        ON CONFLICT (race, player) DO UPDATE SET sender = $3, declined = FALSE, sent_at = $4"""
    await tx.execute(sql, race, player, sender, now)


async def get(db: Reader, race: str, player: str) -> Invitation | None:
    return await fetch_one(
        db, Invitation, f"{_SELECT} WHERE race = $1 AND player = $2", race, player
    )


async def to_race(db: Reader, race: str, most: int) -> list[Invitation]:
    """The newest first."""
    sql = f"{_SELECT} WHERE race = $1 ORDER BY sent_at DESC, player LIMIT $2"
    return await db.fetch(Invitation, sql, race, most)


async def for_player(db: Reader, player: str, most: int) -> list[Invitation]:
    """The newest first, of those not declined."""
    sql = f"{_SELECT} WHERE player = $1 AND NOT declined ORDER BY sent_at DESC, race LIMIT $2"
    return await db.fetch(Invitation, sql, player, most)


async def decline(tx: Transaction, race: str, player: str) -> str | None:
    """Who sent it, if there was one to decline."""
    sql = """UPDATE invitations SET declined = TRUE
        WHERE race = $1 AND player = $2 AND NOT declined RETURNING sender"""
    return next(iter(await fetch_texts(tx, sql, race, player)), None)


async def drop(tx: Transaction, race: str, player: str) -> bool:
    """One that was declined stays, so that it cannot be sent again."""
    sql = "DELETE FROM invitations WHERE race = $1 AND player = $2 AND NOT declined"
    return await tx.execute(sql, race, player) > 0


async def drop_all(tx: Transaction, race: str) -> None:
    await tx.execute("DELETE FROM invitations WHERE race = $1", race)

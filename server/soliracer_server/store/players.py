"""Players."""

from .database import Reader, Transaction, fetch_one, fetch_texts
from .rows import PlayerRow, columns
from .writing import insert

_SELECT = f"SELECT {columns(PlayerRow)} FROM players"


async def add(tx: Transaction, player: PlayerRow) -> bool:
    return await insert(tx, "players", player)


async def get(db: Reader, player: str) -> PlayerRow | None:
    return await fetch_one(db, PlayerRow, f"{_SELECT} WHERE id = $1", player)


async def lock(tx: Transaction, player: str) -> None:
    """Make one player's transactions take turns, so that counting what they own is exact."""
    await fetch_texts(tx, "SELECT id FROM players WHERE id = $1 FOR UPDATE", player)


async def with_token(db: Reader, token_hash: str) -> PlayerRow | None:
    return await fetch_one(db, PlayerRow, f"{_SELECT} WHERE token_hash = $1", token_hash)


async def rename(tx: Transaction, player: str, name: str) -> None:
    await tx.execute("UPDATE players SET name = $2 WHERE id = $1", player, name)


async def barred_since(db: Reader, since: int) -> list[str]:
    return await fetch_texts(db, "SELECT id FROM players WHERE barred_at >= $1", since)

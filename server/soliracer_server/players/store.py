"""Players."""

from collections.abc import AsyncIterator, Iterable

from ..core.peer import Identity
from ..db.database import Reader, Transaction, fetch_one, fetch_texts
from ..db.rows import columns, insert

CHUNK = 5000


class PlayerRow(Identity, kw_only=True):
    """A house bot has no token, and an erased player has lost theirs."""

    token_hash: str | None
    created_at: int
    barred_at: int | None = None


_SELECT = f"SELECT {columns(PlayerRow)} FROM players"


async def add(tx: Transaction, player: PlayerRow) -> bool:
    return await insert(tx, "players", player)


async def get(db: Reader, player: str) -> PlayerRow | None:
    return await fetch_one(db, PlayerRow, f"{_SELECT} WHERE id = $1", player)


async def lock(tx: Transaction, player: str) -> None:
    """Make one player's transactions take turns, so that counting what they own is exact."""
    await fetch_texts(tx, f"SELECT id FROM players WHERE id = $1 {tx.for_update}", player)


async def with_token(db: Reader, token_hash: str) -> PlayerRow | None:
    return await fetch_one(db, PlayerRow, f"{_SELECT} WHERE token_hash = $1", token_hash)


async def everyone(db: Reader) -> AsyncIterator[PlayerRow]:
    """House bots, which have no token, are left out. Erased players are not."""
    sql = f"""{_SELECT} WHERE id > $1 AND (token_hash IS NOT NULL OR barred_at IS NOT NULL)
        ORDER BY id LIMIT {CHUNK}"""
    after = ""
    while chunk := await db.fetch(PlayerRow, sql, after):
        after = chunk[-1].id
        for player in chunk:
            yield player


async def rename(tx: Transaction, player: str, name: str) -> None:
    """An erased player keeps no name, even by a request that was already on its way."""
    sql = "UPDATE players SET name = $2 WHERE id = $1 AND token_hash IS NOT NULL"
    await tx.execute(sql, player, name)


async def set_barred(tx: Transaction, player: str, barred_at: int | None) -> None:
    sql = "UPDATE players SET barred_at = $2 WHERE id = $1 AND token_hash IS NOT NULL"
    await tx.execute(sql, player, barred_at)


async def erase(tx: Transaction, player: str, name: str, now: int) -> None:
    sql = "UPDATE players SET name = $2, token_hash = NULL, barred_at = $3 WHERE id = $1"
    await tx.execute(sql, player, name, now)


async def barred_since(db: Reader, since: int) -> list[str]:
    return await fetch_texts(db, "SELECT id FROM players WHERE barred_at >= $1", since)


async def barred_among(db: Reader, ids: Iterable[str]) -> list[PlayerRow]:
    sql = f"{_SELECT} WHERE id {db.one_of('$1')}"
    return [row for row in await db.fetch(PlayerRow, sql, list(ids)) if row.barred_at is not None]


async def oldest_among(db: Reader, ids: Iterable[str], most: int) -> list[PlayerRow]:
    sql = f"{_SELECT} WHERE id {db.one_of('$1')} ORDER BY created_at, id LIMIT $2"
    return await db.fetch(PlayerRow, sql, list(ids), most)


async def add_house_bot(tx: Transaction, player: str, name: str, now: int) -> bool:
    return await add(tx, PlayerRow(id=player, name=name, bot=True, token_hash=None, created_at=now))

"""Players."""

from collections.abc import AsyncIterator

from .database import Reader, Transaction, fetch_count, fetch_one, fetch_texts
from .rows import PlayerRow, columns
from .writing import insert

CHUNK = 5000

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


async def everyone(db: Reader) -> AsyncIterator[PlayerRow]:
    """House bots, which have no token, are left out. Erased players are not."""
    sql = f"""{_SELECT} WHERE id > $1 AND (token_hash IS NOT NULL OR barred_at IS NOT NULL)
        ORDER BY id LIMIT {CHUNK}"""
    after = ""
    while chunk := await db.fetch(PlayerRow, sql, after):
        after = chunk[-1].id
        for player in chunk:
            yield player


async def count_races(db: Reader, player: str) -> int:
    return await fetch_count(db, "SELECT count(*) FROM attempts WHERE player = $1", player)


async def unfinished_races(db: Reader, player: str) -> list[str]:
    """Those that the player hosts or has entered."""
    sql = """SELECT code FROM races r WHERE due_at IS NOT NULL AND (host = $1
        OR EXISTS (SELECT 1 FROM attempts WHERE player = $1 AND race = r.code))"""
    return await fetch_texts(db, sql, player)


async def organised_leagues(db: Reader, player: str) -> list[str]:
    return await fetch_texts(db, "SELECT id FROM leagues WHERE organiser = $1 ORDER BY id", player)


async def next_organiser(db: Reader, league: str) -> str | None:
    """The longest-standing member who is not barred, preferring people to bots."""
    sql = """SELECT p.id FROM members m JOIN players p ON p.id = m.player
        WHERE m.league = $1 AND m.membership = 'member' AND p.barred_at IS NULL
        ORDER BY p.bot, m.joined_at, p.id LIMIT 1"""
    return next(iter(await fetch_texts(db, sql, league)), None)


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
    await tx.execute("DELETE FROM members WHERE player = $1", player)


async def barred_since(db: Reader, since: int) -> list[str]:
    return await fetch_texts(db, "SELECT id FROM players WHERE barred_at >= $1", since)

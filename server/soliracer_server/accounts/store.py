"""Passkeys and their challenges."""

from ..db.database import Reader, Transaction, fetch_one, fetch_texts
from ..db.rows import Row, columns


class PasskeyRow(Row, kw_only=True):
    """It works at the `origin` where it was made. `public_key` is in hex."""

    id: str
    player: str
    origin: str
    public_key: str
    name: str
    credential_id: str | None
    created_at: int
    used_at: int | None = None


_SELECT = f"SELECT {columns(PasskeyRow)} FROM passkeys"


async def get(db: Reader, passkey: str) -> PasskeyRow | None:
    return await fetch_one(db, PasskeyRow, f"{_SELECT} WHERE id = $1", passkey)


async def of_player(db: Reader, player: str) -> list[PasskeyRow]:
    return await db.fetch(
        PasskeyRow, f"{_SELECT} WHERE player = $1 ORDER BY created_at, id", player
    )


async def note_use(tx: Transaction, passkey: str, credential_id: str, now: int) -> bool:
    sql = "UPDATE passkeys SET credential_id = $2, used_at = $3 WHERE id = $1"
    return await tx.execute(sql, passkey, credential_id, now) == 1


async def rename(tx: Transaction, player: str, passkey: str, name: str) -> None:
    sql = "UPDATE passkeys SET name = $3 WHERE id = $1 AND player = $2"
    await tx.execute(sql, passkey, player, name)


async def remove(tx: Transaction, player: str, passkey: str) -> None:
    await tx.execute("DELETE FROM passkeys WHERE id = $1 AND player = $2", passkey, player)


async def set_challenge(
    tx: Transaction, player: str, challenge: str, now: int, expires_at: int
) -> None:
    await tx.execute("DELETE FROM passkey_challenges WHERE expires_at <= $1", now)
    sql = """INSERT INTO passkey_challenges (player, challenge, expires_at) VALUES ($1, $2, $3)
        ON CONFLICT (player) DO UPDATE SET challenge = $2, expires_at = $3"""
    await tx.execute(sql, player, challenge, expires_at)


async def take_challenge(tx: Transaction, player: str, now: int) -> str | None:
    sql = "DELETE FROM passkey_challenges WHERE player = $1 AND expires_at > $2 RETURNING challenge"
    return next(iter(await fetch_texts(tx, sql, player, now)), None)

"""Players."""

from collections.abc import AsyncIterator, Iterable

from ..core.peer import Identity
from ..db.database import Reader, Transaction, fetch_one, fetch_texts
from ..db.rows import columns, insert

CHUNK = 5000
BANNED_NAME = "Banned player"
ERASED_NAME = "Erased player"

NAMES = "(SELECT id, name, bot, barred_at FROM players)"
"""For other features to join: the one source of a name on a screen."""


class PlayerRow(Identity, kw_only=True):
    """`name` is always what screens may show, and `barred_at` the time of a ban or an erase.

    `seen_at` is kept until the player is known to have played, and is 0 until it is first noted.
    """

    created_at: int
    barred_at: int | None = None
    house: bool = False
    erased: bool = False
    name_before_ban: str | None = None
    seen_at: int | None = None

    @property
    def banned(self) -> bool:
        return self.barred_at is not None and not self.erased

    @property
    def own_name(self) -> str:
        """For moderators and the operator, from whom a ban hides nothing."""
        return self.name_before_ban or self.name


_SELECT = f"SELECT {columns(PlayerRow)} FROM players"


async def add(tx: Transaction, player: PlayerRow) -> bool:
    return await insert(tx, "players", player)


async def add_house_bot(tx: Transaction, player: str, name: str, now: int) -> bool:
    row = PlayerRow(id=player, name=name, bot=True, house=True, created_at=now, seen_at=now)
    return await add(tx, row)


async def get(db: Reader, player: str) -> PlayerRow | None:
    return await fetch_one(db, PlayerRow, f"{_SELECT} WHERE id = $1", player)


async def lock(tx: Transaction, player: str) -> None:
    """Make one player's transactions take turns, so that counting what they own is exact."""
    await fetch_texts(tx, f"SELECT id FROM players WHERE id = $1 {tx.for_update}", player)


async def with_token(db: Reader, token_hash: str) -> PlayerRow | None:
    """The player for whom the token works as it is, banned or not."""
    sql = f"""{_SELECT} WHERE id = (
        SELECT player FROM tokens WHERE token_hash = $1 AND kind IN ('first', 'device'))"""
    return await fetch_one(db, PlayerRow, sql, token_hash)


async def with_tokens(db: Reader, token_hashes: list[str]) -> dict[str, PlayerRow]:
    """As `with_token`, for many."""
    sql = f"""SELECT token_hash, player FROM tokens
        WHERE token_hash {db.one_of("$1")} AND kind IN ('first', 'device')"""
    held = dict(await db.fetch(tuple[str, str], sql, token_hashes))
    rows = await db.fetch(PlayerRow, f"{_SELECT} WHERE id {db.one_of('$1')}", [*held.values()])
    by_id = {row.id: row for row in rows}
    return {token_hash: by_id[player] for token_hash, player in held.items() if player in by_id}


async def everyone(db: Reader) -> AsyncIterator[PlayerRow]:
    """House bots are left out. Erased players are not."""
    sql = f"{_SELECT} WHERE id > $1 AND NOT house ORDER BY id LIMIT {CHUNK}"
    after = ""
    while chunk := await db.fetch(PlayerRow, sql, after):
        after = chunk[-1].id
        for player in chunk:
            yield player


async def rename(tx: Transaction, player: str, name: str) -> None:
    """An erased player keeps no name, even by a request that was already on its way."""
    await tx.execute(
        """UPDATE players SET
            name = CASE WHEN barred_at IS NULL THEN $2 ELSE name END,
            name_before_ban = CASE WHEN barred_at IS NULL THEN NULL ELSE $2 END
        WHERE id = $1 AND NOT erased""",
        player,
        name,
    )


async def ban(tx: Transaction, player: str, now: int) -> bool:
    sql = """UPDATE players SET barred_at = $2, name_before_ban = name, name = $3
        WHERE id = $1 AND barred_at IS NULL"""
    return await tx.execute(sql, player, now, BANNED_NAME) > 0


async def lift_ban(tx: Transaction, player: str) -> bool:
    sql = """UPDATE players SET barred_at = NULL, name = name_before_ban, name_before_ban = NULL
        WHERE id = $1 AND name_before_ban IS NOT NULL"""
    return await tx.execute(sql, player) > 0


async def erase(tx: Transaction, player: str, now: int) -> None:
    sql = """UPDATE players SET name = $2, name_before_ban = NULL, erased = TRUE, barred_at = $3
        WHERE id = $1"""
    await tx.execute(sql, player, ERASED_NAME, now)


async def barred_since(db: Reader, since: int) -> list[str]:
    return await fetch_texts(db, "SELECT id FROM players WHERE barred_at >= $1", since)


async def barred_among(db: Reader, ids: Iterable[str]) -> list[PlayerRow]:
    sql = f"{_SELECT} WHERE id {db.one_of('$1')}"
    return [row for row in await db.fetch(PlayerRow, sql, list(ids)) if row.barred_at is not None]


async def oldest_among(db: Reader, ids: Iterable[str], most: int) -> list[PlayerRow]:
    sql = f"{_SELECT} WHERE id {db.one_of('$1')} ORDER BY created_at, id LIMIT $2"
    return await db.fetch(PlayerRow, sql, list(ids), most)


async def own_names(db: Reader, ids: set[str]) -> dict[str, str]:
    return {row.id: row.own_name for row in await oldest_among(db, ids, len(ids))}

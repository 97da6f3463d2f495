"""Who is a moderator. The operator alone decides."""

from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Reader, fetch_texts
from ..players import store as players
from ..players.store import PlayerRow

_UNBARRED = f"""SELECT m.player FROM moderators m CROSS JOIN {players.NAMES} p
    WHERE p.id = m.player AND p.barred_at IS NULL"""


async def is_moderator(db: Reader, player: str) -> bool:
    return bool(await fetch_texts(db, f"{_UNBARRED} AND m.player = $1", player))


async def is_named(db: Reader, player: str) -> bool:
    """Even while they are banned."""
    return bool(await fetch_texts(db, "SELECT player FROM moderators WHERE player = $1", player))


async def ids(db: Reader) -> list[str]:
    return await fetch_texts(db, _UNBARRED)


async def require(db: Reader, peer: Peer) -> None:
    if not await is_moderator(db, peer.player.id):
        raise Refusal(
            "not_allowed",
            "not_a_moderator",
            "This is for moderators, whom the operator names.",
        )


async def everyone(site: Site) -> list[PlayerRow]:
    named = await fetch_texts(site.db, "SELECT player FROM moderators")
    return await players.oldest_among(site.db, named, len(named))


async def appoint(site: Site, player: str) -> None:
    async with site.db.transaction() as tx:
        await tx.execute(
            "INSERT INTO moderators (player) VALUES ($1) ON CONFLICT DO NOTHING", player
        )


async def dismiss(site: Site, player: str) -> None:
    async with site.db.transaction() as tx:
        await tx.execute("DELETE FROM moderators WHERE player = $1", player)

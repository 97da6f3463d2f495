"""Whether a player may put words before another: a moderator's mute, and players' own blocks."""

from soliracer_client.protocol import replies, requests

from ..core.codes import read_id
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Reader, fetch_count, fetch_texts
from . import limits, refusals, tokens
from . import store as players
from .hooks import check_speaker


async def may_address(site: Site, speaker: str, listener: str | None = None) -> bool:
    """Refuses one who is muted. False if `listener` has blocked them, which they are not told."""
    await site.run(check_speaker, speaker)
    return listener is None or speaker not in await blocked_by(site.db, listener)


async def blocked_by(db: Reader, player: str) -> set[str]:
    return set(await fetch_texts(db, "SELECT blocked FROM blocks WHERE player = $1", player))


async def blockers_of(db: Reader, speaker: str) -> set[str]:
    return set(await fetch_texts(db, "SELECT player FROM blocks WHERE blocked = $1", speaker))


async def blocks(site: Site, peer: Peer, request: object = None) -> replies.Blocks:
    sql = """SELECT b.blocked, b.name, p.bot FROM blocks b JOIN players p ON p.id = b.blocked
        WHERE b.player = $1 ORDER BY b.created_at, b.blocked"""
    rows = await site.db.fetch(tuple[str, str, bool], sql, peer.player.id)
    return replies.Blocks(
        blocked=[replies.Person(player=player, name=name, bot=bot) for player, name, bot in rows]
    )


async def block(site: Site, peer: Peer, request: requests.Block) -> replies.Blocks:
    me, other = peer.player.id, read_id(request.player)
    if other == me:
        raise Refusal("not_allowed", "blocking_oneself", "You cannot block yourself.")
    site.throttle(limits.BLOCK_CHANGES_PER_PLAYER, "changes to your blocks").take(me)
    if not request.blocked:
        async with site.shared.transaction(f"blocked by {me}") as tx:
            await tx.execute("DELETE FROM blocks WHERE player = $1 AND blocked = $2", me, other)
        return await blocks(site, peer)
    async with site.db.transaction() as tx:
        # Or an erase that is under way would miss this copy of a name.
        for player in sorted((me, other)):
            await players.lock(tx, player)
        await tokens.lock_unbarred(tx, me)
        row = await players.get(tx, other)
        if row is None or row.erased:
            raise refusals.no_such_player()
        sql = """INSERT INTO blocks (player, blocked, name, created_at) VALUES ($1, $2, $3, $4)
            ON CONFLICT DO NOTHING"""
        await tx.execute(sql, me, other, row.name, site.now())
        most = limits.BLOCKS_PER_PLAYER
        if await fetch_count(tx, "SELECT count(*) FROM blocks WHERE player = $1", me) > most:
            raise Refusal(
                "full",
                "blocks_full",
                "You can block at most {most} players: unblock one.",
                most=most,
            )
    return await blocks(site, peer)

"""Where a player stands, for a moderator who is about to act."""

from soliracer_client.protocol import replies, requests
from soliracer_engine import rules_for

from ..core.peer import Peer
from ..core.site import Site
from ..cups import store as cups
from . import moderators
from .muting import muted_until
from .reports import find_player


async def conduct(site: Site, peer: Peer, request: requests.GetConduct) -> replies.Conduct:
    await moderators.require(site.db, peer)
    player = await find_player(site, request.player)
    sql = "SELECT code, game FROM races WHERE host = $1 AND due_at IS NOT NULL AND listed"
    listed = [
        replies.ListedEvent(race=code, cup=None, title=rules_for(game).title)
        for code, game in await site.db.fetch(tuple[str, str], sql, player.id)
    ]
    listed += [
        replies.ListedEvent(race=None, cup=cup.id, title=cup.name)
        for cup in await cups.created_by(site.db, player.id)
        if cup.listed and cup.due_at is not None
    ]
    return replies.Conduct(
        player=player.id,
        name=player.name,
        bot=player.bot,
        banned=player.barred_at is not None,
        muted_until=await muted_until(site, player.id),
        listed=listed,
    )

"""Where a player stands, for a moderator who is about to act."""

from soliracer_client.protocol import replies, requests

from ..core.peer import Peer
from ..core.site import Site
from ..cups import store as cups
from ..races.store import races
from . import moderators
from .muting import muted_until
from .reports import find_player


async def conduct(site: Site, peer: Peer, request: requests.GetConduct) -> replies.Conduct:
    await moderators.require(site.db, peer)
    player = await find_player(site, request.player)
    listed = [
        replies.ListedEvent(race=race.code, cup=None, title=race.rules.title)
        for race in await races.listed_by(site.db, player.id)
    ]
    listed += [
        replies.ListedEvent(race=None, cup=cup.id, title=cup.name)
        for cup in await cups.created_by(site.db, player.id)
        if cup.listed and cup.due_at is not None
    ]
    return replies.Conduct(
        player=player.id,
        name=player.own_name,
        bot=player.bot,
        banned=player.banned,
        muted_until=await muted_until(site, player.id),
        listed=listed,
    )

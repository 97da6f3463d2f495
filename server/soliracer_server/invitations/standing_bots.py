"""The list of bots that take invitations. It is presence, so it ends with a connection."""

from soliracer_client.protocol import replies, requests
from soliracer_engine import GAMES, rules_for

from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..players import store as players
from . import limits


def _topic(game: str) -> str:
    return f"standing:{game}"


async def stand(site: Site, peer: Peer, request: requests.Stand) -> replies.Ok:
    if not peer.player.bot:
        raise Refusal("not_allowed", "only_bots_stand", "Only a bot can stand by for invitations.")
    games = GAMES if request.games is None else {rules_for(game).game for game in request.games}
    for game in GAMES:
        if game in games:
            site.topics.follow(peer, _topic(game), with_presence=True)
        elif topic := peer.topics.get(_topic(game)):
            topic.drop_follower(peer)
    return replies.Ok()


async def standing_bots(site: Site, peer: Peer, request: requests.GetBots) -> replies.Bots:
    standing = {game: await site.presence.online(site.db, _topic(game)) for game in GAMES}
    games = GAMES if request.game is None else [rules_for(request.game).game]
    found = {player for game in games for player in standing[game]}
    bots = [
        replies.StandingBot(
            player=bot.id, name=bot.name, games=[game for game in GAMES if bot.id in standing[game]]
        )
        for bot in await players.oldest_among(site.db, found, limits.LISTED_BOTS)
    ]
    return replies.Bots(bots=sorted(bots, key=lambda bot: bot.name.casefold()))

"""Guest identities."""

from soliracer_client.protocol.common import PROTOCOL_VERSION
from soliracer_client.protocol.replies import Pong, Welcome
from soliracer_client.protocol.requests import Hello, Ping, Rename

from ..core import codes
from ..core.limits import NEW_PLAYERS_PER_ADDRESS
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..core.topics import player_topic
from ..db.database import Unavailable
from . import lapsing, limits, tokens
from . import store as players
from .hooks import check_rename
from .names import clean_name
from .renaming import rename_player
from .speech import may_address
from .store import PlayerRow


async def hello(site: Site, peer: Peer, request: Hello) -> Welcome:
    if peer.token:
        raise Refusal("not_allowed", "hello_twice", "This connection has already said hello.")
    if request.protocol != PROTOCOL_VERSION:
        raise Refusal(
            "bad_message",
            "other_protocol",
            "This server speaks protocol {protocol} only.",
            protocol=PROTOCOL_VERSION,
        )
    if request.token is not None:
        player, token = await site.get(tokens.Gate).admit(request.token.strip().lower())
    elif request.name is not None:
        token = codes.new_secret()
        player = PlayerRow(
            id=codes.new_id(),
            name=clean_name(request.name),
            bot=request.bot,
            created_at=site.now(),
            seen_at=site.now(),
        )
        allowance = site.throttle(NEW_PLAYERS_PER_ADDRESS, "new players from your address")
        allowance.take(peer.address)
        try:
            async with site.shared.transaction("new players") as tx:
                await players.add(tx, player)
                await tokens.add(tx, token, player.id, "first", player.created_at)
        except Unavailable:
            # Or a class that keeps trying through an outage would find itself shut out after it.
            allowance.refund(peer.address)
            raise
        site.metrics.players_created.inc()
    else:
        raise Refusal(
            "bad_message",
            "hello_needs_name",
            "A hello needs a name for a new player, or a token.",
        )
    peer.player, peer.token = player, token
    peer.is_lean, peer.has_lean_boards = request.lean, request.lean_boards
    topic = site.topics.follow(peer, player_topic(player.id), with_presence=True)
    await site.notices.of_topics.hold(topic)
    await lapsing.note_visit(site, player)
    return welcome(site, peer)


async def rename(site: Site, peer: Peer, request: Rename) -> Welcome:
    me, name = peer.player.id, clean_name(request.name)
    await may_address(site, me)
    site.throttle(limits.RENAMES_PER_PLAYER, "changes of name").take(me)
    await site.run(check_rename, me, name)
    # Or this connection would be told of its own change.
    peer.player.name, old = name, peer.player.name
    try:
        await rename_player(site, me, name)
    except BaseException:
        peer.player.name = old
        raise
    return welcome(site, peer)


async def ping(site: Site, peer: Peer, request: Ping) -> Pong:
    return Pong(now=site.now())


def welcome(site: Site, peer: Peer) -> Welcome:
    return Welcome(
        player=peer.player.id,
        name=peer.player.name,
        bot=peer.player.bot,
        token=peer.token,
        now=site.now(),
        limits=site.limits,
        public_url=peer.public_url,
        clustered=site.presence.servers > 1,
    )

"""Guest identities."""

from soliracer_client.protocol.common import PROTOCOL_VERSION
from soliracer_client.protocol.replies import Pong, Welcome
from soliracer_client.protocol.requests import Hello, Ping, Rename

from ..actions.renaming import rename_player
from ..live.peer import Peer
from ..logic import codes
from ..logic.names import clean_name
from ..refusal import Refusal
from ..site import Site
from ..store import players
from ..store.database import Unavailable
from ..store.rows import PlayerRow

RENAME_REACHES_BACK_MS = 3600 * 1000


async def hello(site: Site, peer: Peer, request: Hello) -> Welcome:
    if peer.token:
        raise Refusal("not_allowed", "This connection has already said hello.")
    if request.protocol != PROTOCOL_VERSION:
        raise Refusal("bad_message", f"This server speaks protocol {PROTOCOL_VERSION} only.")
    if request.token is not None:
        token = request.token.strip().lower()
        player = await players.with_token(site.db, codes.digest(token))
        if player is None:
            raise Refusal("bad_token", "This server does not know that token.")
        if player.barred_at is not None:
            raise Refusal("bad_token", "The operator has banned this player.")
    elif request.name is not None:
        token = codes.new_secret()
        player = PlayerRow(
            id=codes.new_id(),
            name=clean_name(request.name),
            bot=request.bot,
            token_hash=codes.digest(token),
            created_at=site.now(),
        )
        site.new_players.take(peer.address)
        try:
            async with site.db.transaction() as tx:
                await players.add(tx, player)
        except Unavailable:
            # Or a class that keeps trying through an outage would find itself shut out after it.
            site.new_players.refund(peer.address)
            raise
        site.metrics.players_created.inc()
    else:
        raise Refusal("bad_message", "A hello needs a name for a new player, or a token.")
    peer.player, peer.token = player, token
    return _welcome(site, peer)


async def rename(site: Site, peer: Peer, request: Rename) -> Welcome:
    name = clean_name(request.name)
    since = site.now() - RENAME_REACHES_BACK_MS
    for code in await rename_player(
        site.db, peer.player.id, name, since, site.rooms.holding(peer.player.id)
    ):
        await site.rooms.note_edit(code)
    peer.player.name = name
    return _welcome(site, peer)


async def ping(site: Site, peer: Peer, request: Ping) -> Pong:
    return Pong(now=site.now())


def _welcome(site: Site, peer: Peer) -> Welcome:
    return Welcome(
        player=peer.player.id,
        name=peer.player.name,
        bot=peer.player.bot,
        token=peer.token,
        now=site.now(),
        limits=site.limits,
        public_url=site.public_url,
    )

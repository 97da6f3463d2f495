"""A new name, by the player's choice or another's."""

from contextlib import suppress

from soliracer_client.protocol import replies

from ..core.peer import encode
from ..core.site import Site
from ..core.topics import player_topic
from ..db.database import Transaction, Unavailable
from . import store as players
from .hooks import PlayerRenamed
from .names import clean_name


async def rename_in(
    site: Site, tx: Transaction, player: str, name: str, *, by_moderator: bool
) -> None:
    await players.rename(tx, player, name)
    await site.notices.publish(tx, PlayerRenamed(player, by_moderator))


async def rename_player(site: Site, player: str, name: str, *, by_moderator: bool = False) -> str:
    """Returns the name as it is stored."""
    name = clean_name(name)
    async with site.db.transaction() as tx:
        await rename_in(site, tx, player, name, by_moderator=by_moderator)
    with suppress(Unavailable):
        await site.notices.deliver()
    return name


async def tell_of_new_name(site: Site, notice: PlayerRenamed) -> None:
    topic = site.topics.get(player_topic(notice.player))
    # Not of a ban or an erase: a page would keep that name for its next player.
    if topic and (player := await players.get(site.db, notice.player)) and not player.barred_at:
        news = replies.Renamed(player=player.id, name=player.name, by_moderator=notice.by_moderator)
        for peer in topic.followers:
            if peer.player.name != player.name:
                peer.player.name = player.name
                peer.send_event(encode(news))

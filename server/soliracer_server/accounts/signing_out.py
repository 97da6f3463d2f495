"""Signing out everywhere else, and leaving for good."""

from contextlib import suppress

from soliracer_client.protocol import replies, requests

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Unavailable
from ..players import erasing, tokens
from ..players.handlers import welcome
from ..players.moderating import withdraw
from . import limits


def count_change(site: Site, peer: Peer) -> None:
    """Each change to an account is a transaction of its own, for which moves may wait."""
    what = "changes to accounts from your address"
    site.throttle(limits.ACCOUNT_CHANGES_PER_ADDRESS, what).take(peer.address)


async def replace_token(site: Site, peer: Peer, request: requests.ReplaceToken) -> replies.Welcome:
    count_change(site, peer)
    old, new = peer.token, request.token or codes.new_secret()
    try:
        async with site.db.transaction() as tx:
            await tokens.replace_all(site, tx, peer, new)
            # Before the commit, whose notice closes every connection with an old token.
            peer.token = new
    except BaseException:
        peer.token = old
        raise
    with suppress(Unavailable):
        await site.notices.deliver()
    return welcome(site, peer)


async def erase_me(site: Site, peer: Peer, request: requests.EraseMe) -> replies.Ok:
    """The watch for bans then closes their connections."""
    if codes.read_id(request.player) != peer.player.id:
        raise Refusal(
            "not_allowed",
            "erasing_another",
            "You can erase only yourself: give your own id as player.",
        )
    count_change(site, peer)
    tables = await erasing.tables_to_clear(site)
    async with site.db.transaction() as tx:
        await tokens.lock_signed_in(tx, peer)
        await erasing.erase_rows(site, tx, peer.player.id, tables)
    # The watch would do this too, a moment later.
    with suppress(Unavailable):
        await withdraw(site, peer.player.id)
    return replies.Ok()

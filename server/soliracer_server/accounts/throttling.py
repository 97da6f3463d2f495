"""Each change to an account is a transaction of its own, for which moves may wait."""

from ..core.peer import Peer
from ..core.site import Site
from . import limits


def count_change(site: Site, peer: Peer) -> None:
    what = "changes to accounts from your address"
    site.throttle(limits.ACCOUNT_CHANGES_PER_ADDRESS, what).take(peer.address)

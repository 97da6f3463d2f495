"""Racing whoever is there."""

from .. import replies
from ..common import Request


class Quick(Request[replies.Race], kw_only=True):
    """Wait in a rated lobby that starts by itself. `leave` withdraws.

    Until your attempt in that race has ended, asking again gives the same one, whatever the game.
    """

    game: str | None = None

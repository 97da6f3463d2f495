"""Watching a player's board."""

from .. import replies
from ..common import Request


class Spectate(Request[replies.Ok], kw_only=True):
    """Follow a race, and get `spectated` for one player's boards, `show_boards_s` behind them.

    Not while your own attempt in it has yet to end. `link` is its league's read-only link.
    """

    race: str
    player: str
    link: str | None = None

    def subscription(self) -> str:
        return f"spectate {self.race} {self.player}"


class Unspectate(Request[replies.Ok], kw_only=True):
    """Stop one player's `spectated`. The race is still followed."""

    race: str
    player: str

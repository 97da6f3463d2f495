"""Identities."""

from .. import replies
from ..common import Request


class Hello(Request[replies.Welcome], kw_only=True):
    """The first request: `name` for a new player, or `token` for a returning one.

    `bot` is fixed when the player is created. Beside a token, `name` and `bot` are ignored.
    With `lean`, a `standings` event may be `partial`, and with `lean_boards` a move's `board`.
    """

    protocol: int
    name: str | None = None
    token: str | None = None
    bot: bool = False
    lean: bool = False
    lean_boards: bool = False


class Rename(Request[replies.Welcome], kw_only=True):
    """Change your name, in every race and table."""

    name: str


class Ping(Request[replies.Pong], kw_only=True):
    """Read the server's clock, and learn that the connection is alive."""


class Block(Request[replies.Blocks], kw_only=True):
    """Be sent no line of chat and no invitation from a player, or take that back."""

    player: str
    blocked: bool = True


class GetBlocks(Request[replies.Blocks], kw_only=True):
    """List those whom you have blocked."""

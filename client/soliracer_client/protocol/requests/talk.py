"""Chat. Each request names either a `race` or a `cup`."""

from .. import replies
from ..common import Key, Request


class Say(Request[replies.Ok], kw_only=True):
    """Send `said` to the followers of a race or a cup. The same `key` says it only once."""

    text: str
    race: str | None = None
    cup: str | None = None
    key: Key | None = None


class GetChat(Request[replies.Chat], kw_only=True):
    """The recent lines of a race or a cup. `link` is its league's read-only link."""

    race: str | None = None
    cup: str | None = None
    link: str | None = None


class MuteInChat(Request[replies.Ok], kw_only=True):
    """As host or organiser, silence a player here and hide their lines, or take that back."""

    player: str
    race: str | None = None
    cup: str | None = None
    muted: bool = True


class SwitchChat(Request[replies.Ok], kw_only=True):
    """As host or organiser, turn the chat off, or on again."""

    on: bool
    race: str | None = None
    cup: str | None = None

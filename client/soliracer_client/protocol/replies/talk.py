"""Chat. Of `race` and `cup`, one is null."""

from ..common import Event, Message
from .general import Error
from .players import Person


class Said(Event, kw_only=True):
    """An event: a line of chat, whose id is `line`."""

    race: str | None
    cup: str | None
    line: str
    player: str
    name: str
    bot: bool
    text: str
    at: int


class Unsaid(Event, kw_only=True):
    """An event: a moderator has removed a line."""

    race: str | None
    cup: str | None
    line: str


class Chat(Message, kw_only=True):
    """The recent lines, oldest first.

    `silenced` is the reason why you cannot speak here, if there is one, and `refusal` is the
    `error` that `say` would get. One who is `in_charge` may mute and switch, and is told who is
    `muted`. `held` is the reason why the lines of others are kept from you for now, apart from the
    `phrases`.
    """

    race: str | None
    cup: str | None
    on: bool
    silenced: str | None
    refusal: Error | None
    in_charge: bool
    muted: list[Person]
    lines: list[Said]
    held: str | None
    phrases: list[str]


class ChatChanged(Event, kw_only=True):
    """An event: the chat was switched, or shows other lines or names. Ask `chat` again."""

    race: str | None
    cup: str | None

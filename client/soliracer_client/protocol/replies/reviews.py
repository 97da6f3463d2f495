"""Reviews and hints."""

from ..common import Message


class Review(Message, kw_only=True):
    """`line` wins from the position at `winnable_until`, the highest `seq` for which one was found.

    It is null if none was. The search sees hidden cards, and its failure proves nothing.
    """

    race: str
    player: str
    winnable_until: int | None
    line: list[str]


class Hint(Message, kw_only=True):
    """A move for your board at `seq`; null if no useful one was found."""

    race: str
    seq: int
    move: str | None

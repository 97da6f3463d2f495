"""What each kind of race allows."""

from typing import NamedTuple

from soliracer_client.protocol.common import Kind, Mode


class Allows(NamedTuple):
    mode: Mode
    has_host: bool = False
    """A player opens it. The others are the server's, and start by themselves."""
    is_public: bool = False
    """Anybody may know of it, unless its league is private."""
    refereed: bool = False
    """An organiser may void an entry."""
    judges_pace: bool = True
    no_rematch: str | None = None
    """Why it has none."""


KINDS: dict[Kind, Allows] = {
    "friends": Allows("live", has_host=True),
    "challenge": Allows("open", has_host=True),
    # Its first moves are given, and take no time.
    "practice": Allows("live", has_host=True, judges_pace=False),
    "quick": Allows("live", is_public=True),
    "daily": Allows(
        "open",
        is_public=True,
        refereed=True,
        no_rematch="A daily has no rematch: there is another tomorrow.",
    ),
    "cup": Allows("live", refereed=True, no_rematch="A round of a cup has no rematch."),
}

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
    has_rematch: bool = True


KINDS: dict[Kind, Allows] = {
    "friends": Allows("live", has_host=True),
    "challenge": Allows("open", has_host=True),
    # Its first moves are given, and take no time.
    "practice": Allows("live", has_host=True, judges_pace=False),
    "relaxed": Allows("live", has_host=True, judges_pace=False),
    "quick": Allows("live", is_public=True),
    "daily": Allows("open", is_public=True, refereed=True, has_rematch=False),
    "cup": Allows("live", refereed=True, has_rematch=False),
}

"""Learning from a game: reviews, practice from any position, hints, and records from a file."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, field

from .. import replies
from ..common import Count, Key, PageSize, Request, TimeLimit


class GetReview(Request[replies.Review], kw_only=True):
    """How long a game in a finished race is known to have stayed winnable: by default your own.

    `unavailable` while the review is being made.
    """

    race: str
    player: str | None = None
    link: str | None = None


class ReplayReview(Request[replies.Replay], kw_only=True):
    """Views of a review's line. The first is the position at `winnable_until`."""

    race: str
    player: str | None = None
    offset: Count = 0
    limit: PageSize = 200
    link: str | None = None


class ReplayRecord(Request[replies.Replay], kw_only=True):
    """Verify a record, or a page of one, and give views of a game in it, as `replay` does."""

    record: dict[str, Any]
    player: str | None = None
    offset: Count = 0
    limit: PageSize = 200


class Practise(Request[replies.Race], kw_only=True):
    """Begin a live race of one on a public seed, with `moves` already played."""

    game: str
    options: dict[str, Any] | None = None
    seed: str
    moves: Annotated[list[str], Meta(max_length=9_999)] = field(default_factory=list)
    time_limit_s: TimeLimit | None = None
    key: Key | None = None

    def __post_init__(self) -> None:
        # `asdict(record.options)` has an unset value for each rule that is the game's own.
        if self.options:
            self.options = {key: rule for key, rule in self.options.items() if rule is not UNSET}


class GetHint(Request[replies.Hint], kw_only=True):
    """A move for your board in a live race of one, chosen without seeing any hidden card."""

    race: str

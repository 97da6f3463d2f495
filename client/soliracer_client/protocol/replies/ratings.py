"""Ladders and profiles."""

from msgspec import Struct

from ..common import Division, Message
from .results import RaceSummary


class LadderRow(Struct, kw_only=True):
    """A provisional or an `inactive` row has no `rank`. Equal ratings share one."""

    rank: int | None
    player: str
    name: str
    bot: bool
    rating: int
    races: int
    provisional: bool
    inactive: bool


class Ladder(Message, kw_only=True):
    """Best first, and rows with no rank last. `more` says that another page follows."""

    game: str
    division: Division
    offset: int
    standings: list[LadderRow]
    own: LadderRow | None
    more: bool


class GameRating(Struct, kw_only=True):
    """`points` has a `[finished_at, rating]` for each of the latest races, oldest first.

    `tests_left` is how many more real tests will end a `provisional` rating.
    """

    game: str
    rating: int
    races: int
    provisional: bool
    tests_left: int
    points: list[tuple[int, int]]


class HeadToHead(Struct, kw_only=True):
    """The races that you and another player both played, counted from your side."""

    won: int = 0
    tied: int = 0
    lost: int = 0


class GameRecord(Struct, kw_only=True):
    """A player's games of one kind. A game is `won` when every card is cleared.

    `streak` counts the latest wins in a row. `best_time_ms` is that of the quickest win on the
    clock, by hand, with no hint, on a secret deal and under the game's own rules.
    """

    game: str
    played: int = 0
    won: int = 0
    best_time_ms: int | None = None
    streak: int = 0
    best_streak: int = 0


class Profile(Message, kw_only=True):
    """In `recent` and `best`, `own` is this player's row. `against` is null in your own profile.

    `games` has the most played first. `streak` and `best_streak` are the longest of those in the
    public dailies.
    """

    player: str
    name: str
    bot: bool
    banned: bool
    ratings: list[GameRating]
    games: list[GameRecord]
    recent: list[RaceSummary]
    best: list[RaceSummary]
    streak: int
    best_streak: int
    against: HeadToHead | None

"""Cups."""

from typing import Any, Literal

from msgspec import Struct

from ..common import Event, Message, UnratedBy

CupFormat = Literal["points", "knockout"]
CupState = Literal["waiting", "running", "finished", "cancelled"]
CupRepeat = Literal["daily", "weekly", "monthly"]
WhyCancelled = Literal[
    "organiser", "no_entrants", "series_stopped", "league_ended", "organiser_gone"
]
CupEntry = Literal["entered", "left", "removed"]


class CupStanding(Struct, kw_only=True, gc=False):
    """An entrant's row. `out` is the round in which a knockout put them out.

    `round_points` has the matchpoints of each finished round, or null if they had no place in it.
    """

    rank: int
    player: str
    name: str
    bot: bool
    points: float
    out: int | None
    left: bool
    round_points: list[float | None]


class Cup(Event, kw_only=True):
    """A cup, with its top rows and your own. Also an event whenever it changes.

    `races` has the rounds opened so far, and `race` the one under way. Between rounds, the next
    opens at `next_round_at`. In a knockout, `places` go through from the round under way, or
    from the next. `entry` is yours. Of two messages, the higher `revision` is the newer.
    Once it has finished, `winners` has the players among `standings` who won it.

    The rounds take `games` in turn, and `game` is the first. `options` has the house rules that
    differ from a game's own. Those, or boards that are shown before a round's clock has run out,
    keep it from being `rated`, and `unrated_by` says which.
    """

    cup: str
    name: str
    game: str
    games: list[str]
    options: dict[str, Any]
    rated: bool
    unrated_by: UnratedBy | None
    format: CupFormat
    state: CupState
    why_cancelled: WhyCancelled | None
    starts_at: int
    rounds: int
    races: list[str]
    race: str | None
    next_round_at: int | None
    paused: bool
    places: int | None
    time_limit_s: int
    break_s: int
    winnable: bool
    show_boards_s: int | None
    listed: bool
    organiser: str
    league: str | None
    repeat: CupRepeat | None
    time_zone: str
    next_cup: str | None
    entry: CupEntry | None
    revision: int
    player_count: int
    standings: list[CupStanding]
    winners: list[str]


class CupPlayer(Struct, kw_only=True):
    """A player in a list about cups."""

    player: str
    name: str
    bot: bool


class CupSummary(Struct, kw_only=True):
    """A cup in a list. `entered` is about you. Of a tie, `winners` has the first few."""

    cup: str
    name: str
    game: str
    games: list[str]
    format: CupFormat
    state: CupState
    starts_at: int
    rounds: int
    league: str | None
    repeat: CupRepeat | None
    player_count: int
    entered: bool
    winners: list[CupPlayer]


class Cups(Message, kw_only=True):
    """A page of cups. `more` says that another follows."""

    cups: list[CupSummary]
    more: bool


class CupsChanged(Event, kw_only=True):
    """An event: a list of cups that you follow has changed. Ask again within `spread_ms`."""

    spread_ms: int


class CupEntrant(CupPlayer, kw_only=True):
    """Somebody who has entered a cup."""

    entry: CupEntry


class CupEntrants(Message, kw_only=True):
    """A cup's entrants, in the order in which they came."""

    cup: str
    entrants: list[CupEntrant]


class CupWinner(CupPlayer, kw_only=True):
    """`wins` counts shared ones too."""

    wins: int


class CupWinners(Message, kw_only=True):
    """Who has won a league's cups, most wins first."""

    league: str
    winners: list[CupWinner]

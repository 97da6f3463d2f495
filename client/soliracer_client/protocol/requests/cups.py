"""Cups."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from .. import replies
from ..common import BoardDelay, Count, Key, PageSize, Request, TimeLimit
from ..replies.cups import CupFormat, CupRepeat

MAX_CUP_ROUNDS = 20

_Rounds = Annotated[int, Meta(ge=1, le=MAX_CUP_ROUNDS)]
_Games = Annotated[list[str], Meta(min_length=1, max_length=MAX_CUP_ROUNDS)]
_Break = Annotated[int, Meta(ge=1, le=24 * 3600)]


class CreateCup(Request[replies.Cup], kw_only=True):
    """Schedule a cup and organise it, without entering. The same player and `key` get the same cup.

    `league` keeps it to the members of a league that you organise. There it may `repeat`, at the
    same time of day in `time_zone`, which is the league's by default. `games`, in place of
    `game`, has one for each round, and is repeated if it is too short.
    """

    name: str
    starts_at: int
    game: str | None = None
    games: _Games | None = None
    options: dict[str, Any] | None = None
    format: CupFormat = "points"
    rounds: _Rounds = 5
    time_limit_s: TimeLimit | None = None
    break_s: _Break = 60
    winnable: bool = False
    show_boards_s: BoardDelay | None = None
    listed: bool = True
    league: str | None = None
    repeat: CupRepeat | None = None
    time_zone: str | None = None
    key: Key | None = None


class GetCup(Request[replies.Cup], kw_only=True):
    """A cup, with its whole table, or the top `limit` rows and your own.

    The connection then gets the cup's events. `link` is its league's read-only link.
    """

    cup: str
    limit: Count | None = None
    link: str | None = None

    def subscription(self) -> str:
        return f"cup {self.cup}"


class GetCups(Request[replies.Cups], kw_only=True):
    """A league's cups, or else the listed ones and your own.

    Those to come are soonest first, and `finished` ones newest first. With `follow`, the
    connection then gets `cups_changed` events.
    """

    league: str | None = None
    finished: bool = False
    offset: Count = 0
    limit: PageSize = 20
    link: str | None = None
    follow: bool = False

    def subscription(self) -> str | None:
        return f"cups {self.league}" if self.follow else None


class GetCupWinners(Request[replies.CupWinners], kw_only=True):
    """Who has won a league's cups."""

    league: str
    link: str | None = None


class JoinCup(Request[replies.Cup], kw_only=True):
    """Enter a cup. A `points` cup can be joined late, from its next round on."""

    cup: str


class LeaveCup(Request[replies.Cup], kw_only=True):
    """Withdraw from a cup, and resign any round under way. Your points stand."""

    cup: str


class UpdateCup(Request[replies.Cup], kw_only=True):
    """As organiser, change what is given, before the start. A series takes the changes on."""

    cup: str
    name: str | UnsetType = UNSET
    starts_at: int | UnsetType = UNSET
    game: str | UnsetType = UNSET
    games: _Games | UnsetType | None = UNSET
    options: dict[str, Any] | UnsetType | None = UNSET
    format: CupFormat | UnsetType = UNSET
    rounds: _Rounds | UnsetType = UNSET
    time_limit_s: TimeLimit | UnsetType = UNSET
    break_s: _Break | UnsetType = UNSET
    winnable: bool | UnsetType = UNSET
    show_boards_s: BoardDelay | UnsetType | None = UNSET
    listed: bool | UnsetType = UNSET
    repeat: CupRepeat | UnsetType | None = UNSET


class CancelCup(Request[replies.Cup], kw_only=True):
    """As organiser, call a cup off before its start. Its series goes on with the next."""

    cup: str


class StartCup(Request[replies.Cup], kw_only=True):
    """As organiser, open round number `round` now, unless it has opened already."""

    cup: str
    round: _Rounds = 1


class PauseCup(Request[replies.Cup], kw_only=True):
    """As organiser, hold back the next round, or let it come. A round under way is played out."""

    cup: str
    paused: bool = True


class StopSeries(Request[replies.Cup], kw_only=True):
    """As organiser, make this cup the last of its series. A later one that waits is cancelled.

    Once a series has stopped, this cancels nothing.
    """

    cup: str


class GetCupEntrants(Request[replies.CupEntrants], kw_only=True):
    """As organiser, list the entrants, with those who were removed."""

    cup: str


class RemoveEntrant(Request[replies.Cup], kw_only=True):
    """As organiser, take a player out of a cup and its table, or take that back."""

    cup: str
    player: str
    remove: bool = True


class GetCupConsequences(Request[replies.Consequences], kw_only=True):
    """What a request would do to a cup, if you sent it now. `remove_entrant` needs `player`."""

    cup: str
    of: Literal["cancel_cup", "stop_series", "remove_entrant", "leave_cup"]
    player: str | None = None

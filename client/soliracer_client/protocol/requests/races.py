"""Races, from the lobby to the last move."""

from typing import Annotated, Any

from msgspec import Meta

from soliracer_engine.ranking import Tiebreak

from .. import replies
from ..common import (
    MAX_CLOSES_IN_S,
    MAX_COUNTDOWN_S,
    MAX_MOVES_PER_REQUEST,
    BoardDelay,
    Count,
    Key,
    Level,
    Mode,
    Request,
    TimeLimit,
)


class Create(Request[replies.Race], kw_only=True):
    """Create a race and host it. The same player and `key` get the same race.

    `options` holds house rules: `draw`, `redeals`, `undo` and a club's own. `grade` takes a
    public, winnable deal from the deal book. At most one of `seed`, `winnable` and `grade` may be
    given. Only a live race on a secret seed under the game's own rules can be `rated`, and then
    `show_boards_s` is at least its time limit.

    A `relaxed` game is for you alone, and runs at once. It has no clock, waits 30 days for each
    move, and `u` takes back any move.
    """

    game: str | None = None
    options: dict[str, Any] | None = None
    seed: str | None = None
    mode: Mode = "live"
    time_limit_s: TimeLimit | None = None
    countdown_s: Annotated[int, Meta(ge=0, le=MAX_COUNTDOWN_S)] | None = None
    closes_in_s: Annotated[int, Meta(ge=1, le=MAX_CLOSES_IN_S)] | None = None
    tiebreak: Tiebreak = "time"
    winnable: bool = False
    grade: Level | None = None
    listed: bool = False
    play: bool = True
    rated: bool = False
    relaxed: bool = False
    show_boards_s: BoardDelay | None = None
    key: Key | None = None


class Join(Request[replies.Race], kw_only=True):
    """Enter a race and follow it. Joining again is harmless, and is how a player resumes."""

    race: str


class Watch(Request[replies.Race], kw_only=True):
    """Follow a race as a spectator. `link` is a private league's read-only link.

    With `resume`, one who has a seat in an unfinished race also gets their board, as from `join`.
    """

    race: str
    link: str | None = None
    resume: bool = False


class Unwatch(Request[replies.Ok], kw_only=True):
    """Stop this connection's events from a race, without leaving it."""

    race: str


class Leave(Request[replies.Race], kw_only=True):
    """Leave a race and stop following it. After your start, this is resigning."""

    race: str


class Ready(Request[replies.Race], kw_only=True):
    """Tell the lobby that you are ready, or that you no longer are."""

    race: str
    ready: bool = True


class Start(Request[replies.Race], kw_only=True):
    """Live: start everyone, as the host or as a player while the host is away.

    Open: join if need be, and start your own clock.
    """

    race: str


class Move(Request[replies.Board], kw_only=True):
    """Play `moves`, all or none, on the board whose `seq` is given. A resend applies once."""

    race: str
    seq: Count
    moves: Annotated[list[str], Meta(min_length=1, max_length=MAX_MOVES_PER_REQUEST)]


class Resign(Request[replies.Board], kw_only=True):
    """End your attempt. The score stands."""

    race: str


class Kick(Request[replies.Race], kw_only=True):
    """As host, remove a player or a house bot before the start. A removed player cannot rejoin."""

    race: str
    player: str


class End(Request[replies.Race], kw_only=True):
    """End a live race in which everyone still playing has been idle for two minutes.

    For the host, or a player whose attempt has ended. The host may also close an open race in
    which everyone has played.
    """

    race: str


class Rematch(Request[replies.Race], kw_only=True):
    """Join the rematch of a finished race: the same terms on a new deal.

    The first player to ask creates and hosts it, and the old race's `rematch` names it. If that
    lobby has expired, a new one is opened.
    """

    race: str


class AwaitRematch(Request[replies.Race], kw_only=True):
    """Follow a live race that started without you, and show its players that you wait.

    When its `rematch` is set, `join` that.
    """

    race: str
    waiting: bool = True


class Void(Request[replies.Race], kw_only=True):
    """As its organiser, strike a player's entry from a daily or a cup's round, or restore it."""

    race: str
    player: str
    void: bool = True

"""What a client may ask. Each request gets exactly one reply, or an `error`."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from soliracer_engine.ranking import Tiebreak

from .common import (
    MAX_CLOSES_IN_S,
    MAX_COUNTDOWN_S,
    MAX_MOVES_PER_REQUEST,
    TOP_ROWS,
    BestDays,
    Count,
    Division,
    Key,
    Level,
    Message,
    Mode,
    PageSize,
    TimeLimit,
)


class Hello(Message, kw_only=True):
    """The first request: `name` for a new player, or `token` for a returning one.

    `bot` is fixed when the player is created. Beside a token, `name` and `bot` are ignored.
    """

    protocol: int
    name: str | None = None
    token: str | None = None
    bot: bool = False


class Rename(Message, kw_only=True):
    """Change your name, in every race and table."""

    name: str


class Ping(Message, kw_only=True):
    """Read the server's clock, and learn that the connection is alive."""


class Create(Message, kw_only=True):
    """Create a race and host it. The same player and `key` get the same race.

    `options` holds house rules: `draw`, `redeals` and `undo`. `grade` takes a public, winnable
    deal from the deal book. At most one of `seed`, `winnable` and `grade` may be given.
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
    key: Key | None = None


class Join(Message, kw_only=True):
    """Enter a race and follow it. Joining again is harmless, and is how a player resumes."""

    race: str


class Watch(Message, kw_only=True):
    """Follow a race as a spectator. `link` is a private league's read-only link."""

    race: str
    link: str | None = None


class Unwatch(Message, kw_only=True):
    """Stop this connection's events from a race, without leaving it."""

    race: str


class Leave(Message, kw_only=True):
    """Leave a race and stop following it. After your start, this is resigning."""

    race: str


class Ready(Message, kw_only=True):
    """Tell the lobby that you are ready, or that you no longer are."""

    race: str
    ready: bool = True


class Start(Message, kw_only=True):
    """Live: the host starts everyone. Open: join if need be, and start your own clock."""

    race: str


class Move(Message, kw_only=True):
    """Play `moves`, all or none, on the board whose `seq` is given. A resend applies once."""

    race: str
    seq: Count
    moves: Annotated[list[str], Meta(min_length=1, max_length=MAX_MOVES_PER_REQUEST)]


class Resign(Message, kw_only=True):
    """End your attempt. The score stands."""

    race: str


class Kick(Message, kw_only=True):
    """As host, remove a player or a house bot before the start. A removed player cannot rejoin."""

    race: str
    player: str


class AddBot(Message, kw_only=True):
    """As host, add a house bot to a live race's lobby. The same `key` adds it once."""

    race: str
    level: Level = "medium"
    key: Key | None = None


class End(Message, kw_only=True):
    """As host, end a live race in which everyone still playing has been idle for two minutes."""

    race: str


class Rematch(Message, kw_only=True):
    """Join the rematch of a finished race: the same terms on a new deal.

    The first player to ask creates and hosts it, and the old race's `rematch` names it.
    """

    race: str


class GetRaces(Message, kw_only=True):
    """The listed races that can still be joined, newest first."""


class GetHistory(Message, kw_only=True):
    """The races that you have entered, newest first."""

    offset: Count = 0
    limit: PageSize = 20


class GetTable(Message, kw_only=True):
    """A page of a race's standings, with your own row."""

    race: str
    division: Division = "all"
    offset: Count = 0
    limit: PageSize = TOP_ROWS
    link: str | None = None


class GetProgress(Message, kw_only=True):
    """How the scores of the best `limit` players, and your own, grew. Scores only, never cards."""

    race: str
    division: Division = "all"
    limit: Annotated[int, Meta(ge=1, le=12)] = 8
    link: str | None = None


class GetReplay(Message, kw_only=True):
    """Views of a player's game in a finished race; with no `player`, of the winning line."""

    race: str
    player: str | None = None
    offset: Count = 0
    limit: PageSize = 200
    link: str | None = None


class GetShare(Message, kw_only=True):
    """Your result in a race, once your attempt has ended, as text that spoils nothing."""

    race: str


class Daily(Message, kw_only=True):
    """Follow today's tournament of a league, or of a game's public league. It does not join."""

    game: str | None = None
    league: str | None = None
    link: str | None = None


class CreateLeague(Message, kw_only=True):
    """Found a private league and organise it. The same player and `key` get the same league.

    With `approval`, the organiser admits each joiner. A `blind` league hides rivals' scores until
    your own attempt ends. `best_days` counts only each player's best days of a season.
    """

    name: str
    game: str | None = None
    options: dict[str, Any] | None = None
    time_limit_s: TimeLimit | None = None
    tiebreak: Tiebreak = "time"
    time_zone: str = "UTC"
    approval: bool = False
    blind: bool = False
    best_days: BestDays | None = None
    key: Key | None = None


class UpdateLeague(Message, kw_only=True):
    """As organiser, change what is given. The clock and `blind` apply from the next tournament."""

    league: str
    name: str | UnsetType = UNSET
    time_limit_s: TimeLimit | UnsetType = UNSET
    approval: bool | UnsetType = UNSET
    blind: bool | UnsetType = UNSET
    best_days: BestDays | UnsetType | None = UNSET


class GetLeague(Message, kw_only=True):
    """A league and your place in it. Either of its links shows this much."""

    league: str
    link: str | None = None


class GetLeagues(Message, kw_only=True):
    """The public leagues, then those that you belong to or have asked to join."""


class JoinLeague(Message, kw_only=True):
    """Join a private league with its invitation link, or ask to if it needs approval."""

    league: str
    link: str


class LeaveLeague(Message, kw_only=True):
    """Leave a private league. Its organiser must hand it over or end it first."""

    league: str


class GetMembers(Message, kw_only=True):
    """A private league's members. Its organiser also sees who is pending or removed."""

    league: str


class SetMember(Message, kw_only=True):
    """As organiser, approve or readmit a player (`member`), or remove one (`removed`)."""

    league: str
    player: str
    membership: Literal["member", "removed"]


class Void(Message, kw_only=True):
    """As organiser, strike a player's entry from a tournament, or restore it."""

    race: str
    player: str
    void: bool = True


class ReplaceLink(Message, kw_only=True):
    """As organiser, replace the invitation link or the read-only link. The old one stops."""

    league: str
    which: Literal["invite", "view"]


class HandOver(Message, kw_only=True):
    """As organiser, make another member the organiser."""

    league: str
    player: str


class EndLeague(Message, kw_only=True):
    """As organiser, open no more tournaments. Today's runs to its close, and the archive stays."""

    league: str


class GetArchive(Message, kw_only=True):
    """A league's finished tournaments, newest first."""

    league: str
    offset: Count = 0
    limit: PageSize = 31
    link: str | None = None


class GetSeason(Message, kw_only=True):
    """A page of a league's table for a month (`2026-03`; the present one by default).

    Divisions are scored apart, and the default is your own.
    """

    league: str
    month: str | None = None
    division: Literal["humans", "bots"] | None = None
    offset: Count = 0
    limit: PageSize = TOP_ROWS
    link: str | None = None

"""Dailies and leagues."""

from typing import Literal

from msgspec import Struct

from soliracer_engine import Options
from soliracer_engine.ranking import Tiebreak

from ..common import Event, Membership, Message

WhyOut = Literal["declined", "moved"]
Place = Literal["member", "pending", "declined", "removed", "moved", "left"]


class TodaysDaily(Struct, kw_only=True):
    """Today's race, and the terms that it opened with.

    `played_as` is the player whose entry in it is yours: you, or your earlier identity.
    """

    race: str
    game: str
    options: Options
    time_limit_s: int
    tiebreak: Tiebreak
    blind: bool
    played_as: str | None


class League(Message, kw_only=True):
    """A league as you may see it. `today` is its date, until `next_day_at`.

    Its terms are those of the next daily to open. `tournament` has today's, once that has.
    `organiser` is one of `organisers`, who alone get `invite_link` and the number `waiting` for
    approval. `view_link` is sent to members. `streak` is how many days running you have played, up
    to today or yesterday, and `voided` has the recent days on which your entry was struck.
    """

    league: str
    name: str
    game: str
    options: Options
    time_limit_s: int
    tiebreak: Tiebreak
    time_zone: str
    public: bool
    approval: bool
    blind: bool
    best_days: int | None
    organiser: str | None
    ended: bool
    today: str
    next_day_at: int
    membership: Membership | None
    invite_link: str | None
    view_link: str | None
    streak: int
    best_streak: int
    organisers: list[str]
    waiting: int
    voided: list[str]
    tournament: TodaysDaily | None


class LeaguePlace(Message, kw_only=True):
    """Where you stand with a private league."""

    league: str
    name: str
    place: Place
    ended: bool


class Leagues(Message, kw_only=True):
    """A list of leagues."""

    leagues: list[League]


class Member(Struct, kw_only=True):
    """A player in a private league. `why_out` may qualify `removed`. Organisers see `banned`."""

    player: str
    name: str
    bot: bool
    membership: Membership
    why_out: WhyOut | None
    banned: bool


class Members(Message, kw_only=True):
    """A private league's members, in the order in which they came."""

    league: str
    members: list[Member]


class SeasonRow(Struct, kw_only=True):
    """`points` adds up the matchpoints, 0 to 100 a day, of the days `counted` out of `days`."""

    rank: int
    player: str
    name: str
    bot: bool
    points: float
    days: int
    counted: int


class Season(Message, kw_only=True):
    """A page of one division's table for a month, over the `days` that have finished."""

    league: str
    month: str
    division: Literal["humans", "bots"]
    days: int
    offset: int
    player_count: int
    standings: list[SeasonRow]
    own: SeasonRow | None


class LeagueChanged(Event, kw_only=True):
    """An event: a league that you asked about, or your place in one, has changed.

    Ask again, at a random moment within `spread_ms`, so that not everyone does so at once.
    """

    league: str
    spread_ms: int


class Consequence(Struct, kw_only=True):
    """`kind` is a stable name for what the sentence says, and `details` are the values in it."""

    kind: str
    message: str
    details: dict[str, str | int]


class Consequences(Message, kw_only=True):
    """All that a request would do. None of it has been done."""

    consequences: list[Consequence]

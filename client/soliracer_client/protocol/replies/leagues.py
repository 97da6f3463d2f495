"""Dailies and leagues."""

from typing import Literal

from msgspec import Struct

from soliracer_engine import Options
from soliracer_engine.ranking import Tiebreak

from ..common import Event, Membership, Message


class League(Message, kw_only=True):
    """A league as you may see it. `today` is the date in its time zone, until `next_day_at`.

    `invite_link` is sent to the organiser alone, and `view_link` to members. `streak` is how many
    days running you have played, up to today or yesterday.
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


class Leagues(Message, kw_only=True):
    """A list of leagues."""

    leagues: list[League]


class Member(Struct, kw_only=True):
    """A player in a private league."""

    player: str
    name: str
    bot: bool
    membership: Membership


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
    """An event: a league that you asked about, or your place in one, has changed. Ask again."""

    league: str

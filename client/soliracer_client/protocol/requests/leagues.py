"""Dailies and leagues."""

from typing import Any, Literal

from msgspec import UNSET, UnsetType

from soliracer_engine.ranking import Tiebreak

from .. import replies
from ..common import TOP_ROWS, BestDays, Count, Key, PageSize, Request, TimeLimit


class Daily(Request[replies.Race], kw_only=True):
    """Follow today's daily of a league, or of a game's public league. It does not join."""

    game: str | None = None
    league: str | None = None
    link: str | None = None


class CreateLeague(Request[replies.League], kw_only=True):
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


class UpdateLeague(Request[replies.League], kw_only=True):
    """As organiser, change what is given. The clock and `blind` apply from the next daily."""

    league: str
    name: str | UnsetType = UNSET
    time_limit_s: TimeLimit | UnsetType = UNSET
    approval: bool | UnsetType = UNSET
    blind: bool | UnsetType = UNSET
    best_days: BestDays | UnsetType | None = UNSET


class GetLeague(Request[replies.League], kw_only=True):
    """A league and your place in it. Either of its links shows this much.

    The connection then gets the league's `league_changed` events.
    """

    league: str
    link: str | None = None

    def subscription(self) -> str:
        return f"league {self.league}"


class GetLeagues(Request[replies.Leagues], kw_only=True):
    """The public leagues, then those that you belong to or have asked to join.

    With `last_day`, a public league that has ended is listed while its last daily runs.
    The connection then gets `league_changed` events for all of these.
    """

    last_day: bool = False

    def subscription(self) -> str:
        return "leagues"


class GetLeaguePlace(Request[replies.LeaguePlace], kw_only=True):
    """Where you stand with a private league, named by its id or by one of its races.

    It answers those who are out too. For one who never asked to join, it is `not_found`.
    """

    league: str | None = None
    race: str | None = None


class JoinLeague(Request[replies.League], kw_only=True):
    """Join a private league with its invitation link, or ask to if it needs approval."""

    league: str
    link: str


class LeaveLeague(Request[replies.Ok], kw_only=True):
    """Leave a private league, or stop asking to join. Its only organiser must first hand over."""

    league: str


class GetMembers(Request[replies.Members], kw_only=True):
    """A private league's members. Its organisers also see who is pending or removed."""

    league: str


class SetMember(Request[replies.Members], kw_only=True):
    """As organiser, approve or readmit a player (`member`), or remove one (`removed`)."""

    league: str
    player: str
    membership: Literal["member", "removed"]


class ReplaceLink(Request[replies.League], kw_only=True):
    """As organiser, replace the invitation link or the read-only link. The old one stops."""

    league: str
    which: Literal["invite", "view"]


class HandOver(Request[replies.League], kw_only=True):
    """As organiser, make another member an organiser in your place."""

    league: str
    player: str


class SetOrganiser(Request[replies.League], kw_only=True):
    """As organiser, make a member an organiser too, or an ordinary member again."""

    league: str
    player: str
    organiser: bool = True


class MoveMember(Request[replies.Members], kw_only=True):
    """As organiser, give a member's place, season and streak `to` their new identity.

    That must have joined, or asked to. The old one is then out of the league.
    """

    league: str
    player: str
    to: str


class EndLeague(Request[replies.League], kw_only=True):
    """As organiser, open no more dailies. Today's runs to its close, and the archive stays."""

    league: str


class GetArchive(Request[replies.Races], kw_only=True):
    """A league's finished dailies, newest first."""

    league: str
    offset: Count = 0
    limit: PageSize = 31
    link: str | None = None


class GetSeason(Request[replies.Season], kw_only=True):
    """A page of a league's table for a month (`2026-03`; the present one by default).

    Divisions are scored apart, and the default is your own.
    """

    league: str
    month: str | None = None
    division: Literal["humans", "bots"] | None = None
    offset: Count = 0
    limit: PageSize = TOP_ROWS
    link: str | None = None


class GetLeagueConsequences(Request[replies.Consequences], kw_only=True):
    """What a request would do to a league, if you sent it now with these fields.

    `set_member` stands for the removal of `player`.
    """

    league: str
    of: Literal["end_league", "replace_link", "set_member", "move_member", "leave_league"]
    which: Literal["invite", "view"] | None = None
    player: str | None = None
    to: str | None = None

"""Lists, tables, charts and replays."""

from typing import Annotated

from msgspec import Meta

from .. import replies
from ..common import TOP_ROWS, Count, Division, PageSize, Request


class GetRaces(Request[replies.Races], kw_only=True):
    """The listed races that can still be joined, newest first."""


class GetHistory(Request[replies.Races], kw_only=True):
    """The races that you have entered, newest first. `relaxed` lists unfinished relaxed games."""

    relaxed: bool = False
    offset: Count = 0
    limit: PageSize = 20


class GetTable(Request[replies.Table], kw_only=True):
    """A page of a race's standings, with your own row."""

    race: str
    division: Division = "all"
    offset: Count = 0
    limit: PageSize = TOP_ROWS
    link: str | None = None


class GetProgress(Request[replies.Progress], kw_only=True):
    """How the scores of the best `limit` players, and your own, grew. Scores only, never cards."""

    race: str
    division: Division = "all"
    limit: Annotated[int, Meta(ge=1, le=12)] = 8
    link: str | None = None


class GetTally(Request[replies.Tally], kw_only=True):
    """Who has won how many of a chain of rematches, up to and including this race."""

    race: str


class GetReplay(Request[replies.Replay], kw_only=True):
    """Views of a player's game in a finished race; with no `player`, of the winning line."""

    race: str
    player: str | None = None
    offset: Count = 0
    limit: PageSize = 200
    link: str | None = None


class GetShare(Request[replies.Share], kw_only=True):
    """Your result in a race, once your attempt has ended, as text that spoils nothing."""

    race: str

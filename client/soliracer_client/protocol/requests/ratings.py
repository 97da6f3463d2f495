"""Ladders and profiles."""

from .. import replies
from ..common import TOP_ROWS, Count, Division, PageSize, Request


class GetLadder(Request[replies.Ladder], kw_only=True):
    """A page of a game's ratings, with your own. The division is your own by default."""

    game: str | None = None
    division: Division | None = None
    offset: Count = 0
    limit: PageSize = TOP_ROWS


class GetProfile(Request[replies.Profile], kw_only=True):
    """A player's ratings and results, by default your own."""

    player: str | None = None

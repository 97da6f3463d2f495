"""Reports, and what a moderator can do."""

from typing import Annotated

from msgspec import Meta

from .. import replies
from ..common import Count, ModerationAction, Request


class Report(Request[replies.Ok], kw_only=True):
    """Tell the moderators of a player's name, or of their `line` of chat or result in a `race`."""

    player: str
    line: str | None = None
    race: str | None = None
    reason: str = ""
    link: str | None = None


class GetPowers(Request[replies.Powers], kw_only=True):
    """Learn whether you are a moderator, and whether you may see the `pace` of a `race`."""

    race: str | None = None
    link: str | None = None


class GetReports(Request[replies.Reports], kw_only=True):
    """As a moderator, read the open reports, oldest first."""

    offset: Count = 0


class GetConduct(Request[replies.Conduct], kw_only=True):
    """As a moderator, see where a player stands."""

    player: str


class Moderate(Request[replies.Ok], kw_only=True):
    """As a moderator, act on a player. It is logged. Each action takes its own further field."""

    action: ModerationAction
    player: str
    name: str | None = None
    for_s: Annotated[int, Meta(ge=1, le=365 * 24 * 3600)] | None = None
    race: str | None = None
    cup: str | None = None
    line: str | None = None
    report: str | None = None


class GetModerationLog(Request[replies.ModerationLog], kw_only=True):
    """As a moderator, read what moderators have done, newest first."""

    offset: Count = 0


class GetPace(Request[replies.Pace], kw_only=True):
    """As a moderator or a finished race's organiser, see a player's pace beside the field's."""

    race: str
    player: str
    link: str | None = None

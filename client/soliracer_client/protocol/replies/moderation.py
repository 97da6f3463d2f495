"""Reports, and what a moderator can do."""

from msgspec import Struct

from ..common import Event, Message, ModerationAction


class Powers(Message, kw_only=True):
    """`moderated` says that the site has a moderator, and so takes reports.

    `reports` is how many wait for you, as a moderator.
    """

    moderated: bool
    moderator: bool
    pace: bool
    reports: int


class ReportsChanged(Event, kw_only=True):
    """An event for moderators: a report was made or closed."""

    reports: int


class OpenReport(Struct, frozen=True, kw_only=True):
    """`quote` is the line, or else the name, as it was when it was reported.

    `race` or `cup` is where the line was said, unless that is a cup which you cannot open. With
    no line, `race` is that of a result.
    """

    report: str
    at: int
    player: str
    name: str
    quote: str
    line: str | None
    line_deleted: bool
    race: str | None
    cup: str | None
    reason: str
    by: str
    by_name: str


class Reports(Message, kw_only=True):
    """A page of the open reports."""

    reports: list[OpenReport]
    more: bool


class ListedEvent(Struct, frozen=True, kw_only=True):
    """A race, with the title of its game, or a cup with its name."""

    race: str | None
    cup: str | None
    title: str


class Conduct(Message, kw_only=True):
    """`listed` has the player's own races and cups that are in the public lists."""

    player: str
    name: str
    bot: bool
    banned: bool
    muted_until: int | None
    listed: list[ListedEvent]


class LoggedAction(Struct, frozen=True, kw_only=True):
    """`detail` is the old name, the line, the race or cup, or the seconds of a mute."""

    at: int
    action: ModerationAction
    player: str
    name: str
    detail: str
    by: str
    by_name: str


class ModerationLog(Message, kw_only=True):
    """A page of the log."""

    actions: list[LoggedAction]
    more: bool


class GamePace(Struct, frozen=True, kw_only=True):
    """A pause is the time between two requests of moves. Those are null if there was none."""

    score: int
    moves: int
    undos: int
    first_move_ms: int | None
    short_pause_ms: int | None
    median_pause_ms: int | None
    long_pause_ms: int | None


class Pace(Message, kw_only=True):
    """Evidence, and no verdict. `field` has others of the same division, from best to worst."""

    race: str
    player: str
    name: str
    voided: bool
    second_look: bool
    game: GamePace
    field: list[GamePace]

"""Who may send each request of this feature."""

from tests.support.roles import (
    ANYONE,
    MODERATOR,
    NOBODY,
    ORGANISER,
    READERS,
    Rule,
    finished,
    other,
    past_daily,
    reads,
    running,
)

OTHER = {"player": other}

RULES = [
    Rule("powers", ANYONE),
    Rule("report", ANYONE, fields=OTHER),
    Rule("reports", MODERATOR),
    Rule("moderation_log", MODERATOR),
    Rule("conduct", MODERATOR, fields=OTHER),
    reads("pace", NOBODY, running, OTHER),
    reads("pace", MODERATOR, finished, OTHER),
    Rule("moderate", MODERATOR, finished, {"action": "void", **OTHER}),
    reads("pace", ORGANISER, past_daily, OTHER),
    reads("moderate", NOBODY, past_daily, {"action": "void", **OTHER}),
    # Last, since a report lets moderators in.
    reads("report", READERS, past_daily, OTHER),
]

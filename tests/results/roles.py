"""Who may send each request of this feature."""

from tests.support.roles import (
    ANYONE,
    NOBODY,
    RACERS,
    READERS,
    Rule,
    finished,
    other,
    past_daily,
    reads,
    running,
)

RULES = [
    Rule("races", ANYONE),
    Rule("history", ANYONE),
    reads("table", ANYONE, running),
    reads("progress", ANYONE, running),
    reads("tally", ANYONE, running),
    reads("replay", NOBODY, running, {"player": other}),
    reads("share", NOBODY, running),
    reads("replay", ANYONE, finished, {"player": other}),
    reads("share", RACERS, finished),
    reads("table", READERS, past_daily),
    reads("progress", READERS, past_daily),
    reads("replay", READERS, past_daily, {"player": other}),
]

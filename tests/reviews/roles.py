"""Who may send each request of this feature."""

from msgspec import to_builtins

from tests.support.records import sample_record
from tests.support.roles import (
    ANYONE,
    HOST,
    NOBODY,
    READERS,
    Rule,
    finished,
    other,
    past_daily,
    reads,
    running,
)


async def winnable(cast):
    return await finished(cast, seed=None, grade="easy")


async def alone(cast):
    return {"race": await cast.club.race(cast.host)}


RULES = [
    Rule("practise", ANYONE, fields={"game": "klondike", "seed": "roles"}),
    Rule("replay_record", ANYONE, fields={"record": to_builtins(sample_record()), "player": "p1"}),
    reads("hint", HOST, alone),
    reads("hint", NOBODY, running),
    reads("review", NOBODY, running, {"player": other}),
    reads("replay_review", NOBODY, running, {"player": other}),
    reads("review", ANYONE, winnable, {"player": other}),
    reads("replay_review", ANYONE, winnable, {"player": other, "limit": 1}),
    reads("review", READERS, past_daily, {"player": other}),
]

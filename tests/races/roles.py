"""Who may send each request of this feature."""

from soliracer_server.core.limits import IDLE_S
from tests.support.roles import (
    ANYONE,
    HOST,
    MEMBERS,
    NOBODY,
    ORGANISER,
    RACERS,
    READERS,
    Rule,
    daily,
    finished,
    lobby,
    other,
    reads,
    running,
)


async def idle(cast):
    race = await running(cast)
    cast.club.wait(IDLE_S)
    return race


async def idle_but_for_player(cast):
    race = await idle(cast)
    await cast.player.ok("resign", **race)
    return race


RULES = [
    Rule("create", ANYONE),
    reads("watch", ANYONE, lobby),
    Rule("unwatch", ANYONE, lobby),
    Rule("ready", RACERS, lobby),
    Rule("join", ANYONE, lobby),
    Rule("leave", ANYONE, lobby),
    Rule("kick", HOST, lobby, {"player": other}),
    Rule("start", HOST, lobby),
    reads("join", RACERS, running),
    reads("await_rematch", ANYONE, running),
    Rule("move", RACERS, running, {"seq": 0, "moves": ["d"]}),
    Rule("resign", RACERS, running),
    Rule("end", HOST, idle),
    Rule("end", RACERS, idle_but_for_player),
    Rule("void", NOBODY, finished, {"player": other}),
    Rule("rematch", RACERS, finished),
    reads("watch", READERS, daily),
    reads("join", MEMBERS, daily),
    reads("start", MEMBERS, daily),
    Rule("void", ORGANISER, daily, {"player": other}),
]

"""Who may send each request of this feature."""

from tests.support.roles import (
    ANYONE,
    HOUR_MS,
    MEMBERS,
    ORGANISER,
    READERS,
    Rule,
    cup,
    league,
    league_cup,
    other,
    reads,
)

NEW = {"name": "New", "starts_at": lambda cast, wire: cast.club.now + HOUR_MS}


async def started(cast):
    made = await cup(cast)
    await cast.organiser.ok("start_cup", **made)
    return made


async def series(cast):
    return await league_cup(cast, repeat="weekly")


RULES = [
    Rule("cups", ANYONE),
    Rule("create_cup", ANYONE, fields=NEW),
    reads("cups", READERS, league),
    reads("cup_winners", READERS, league),
    reads("create_cup", ORGANISER, league, NEW),
    reads("cup", ANYONE, cup),
    reads("cup_entrants", ORGANISER, cup),
    reads("update_cup", ORGANISER, cup, {"name": "Renamed"}),
    reads("join_cup", ANYONE, cup),
    reads("leave_cup", ANYONE, cup),
    Rule("remove_entrant", ORGANISER, cup, {"player": other}),
    Rule("cancel_cup", ORGANISER, cup),
    Rule("start_cup", ORGANISER, cup),
    Rule("pause_cup", ORGANISER, started),
    reads("cup", READERS, series),
    reads("join_cup", MEMBERS, series),
    reads("cup_consequences", ORGANISER, series, {"of": "stop_series"}),
    reads("cup_consequences", MEMBERS, series, {"of": "leave_cup"}),
    Rule("stop_series", ORGANISER, series),
]

"""Who may send each request of this feature."""

from tests.support.roles import ANYONE, MEMBERS, ORGANISER, READERS, Rule, league, other, reads


async def newcomer(cast):
    made = await league(cast)
    cast.newcomer = await cast.club.connect("New")
    await cast.newcomer.ok("join_league", league=made["league"], link=cast.invitation)
    return made | {"to": cast.newcomer.player}


RULES = [
    Rule("leagues", ANYONE),
    Rule("create_league", ANYONE, fields={"name": "Own", "game": "klondike"}),
    reads("league", READERS, league),
    reads("daily", READERS, league),
    reads("archive", READERS, league),
    reads("season", READERS, league),
    reads("members", MEMBERS, league),
    reads("league_place", MEMBERS, league, refusal="not_found"),
    reads("league_consequences", ORGANISER, league, {"of": "end_league"}),
    reads("update_league", ORGANISER, league, {"name": "Renamed"}),
    reads("join_league", ANYONE, league, {"link": lambda cast, wire: cast.invitation}),
    Rule("replace_link", ORGANISER, league, {"which": "invite"}),
    # The only organiser must first hand the league over.
    Rule("leave_league", ANYONE - ORGANISER, league),
    Rule("set_member", ORGANISER, league, {"player": other, "membership": "removed"}),
    Rule("set_organiser", ORGANISER, league, {"player": other}),
    Rule("hand_over", ORGANISER, league, {"player": other}),
    Rule("end_league", ORGANISER, league),
    Rule("move_member", ORGANISER, newcomer, {"player": other}),
]

"""Founding a league and playing in it."""

from soliracer_engine import rules_for
from soliracer_server.deals import store as deals
from tests.support.club import KLONDIKE, first_moves

DAY_S = 24 * 3600


async def stock_known_deals(server, game="klondike", options=None, win=KLONDIKE):
    """Enough that the solver is never started."""
    async with server.site.db.transaction() as tx:
        for _ in range(10):
            await deals.add(tx, rules_for(game, options), win["seed"], " ".join(win["moves"]))


async def found(club, organiser, *members, **terms):
    await club.stock_known_deals(6)
    league = await organiser.ok("create_league", name="Friday club", game="klondike", **terms)
    for member in members:
        await member.ok("join_league", league=league["league"], link=league["invite_link"])
    return league


async def play_today(player, league, score):
    code = (await player.ok("daily", league=league["league"]))["race"]
    await player.ok("start", race=code)
    await player.play(code, first_moves(KLONDIKE, score))
    await player.ok("resign", race=code)
    return code

"""Rated races with a result that the test chooses."""

from tests.support.club import KLONDIKE, first_moves

RATED = {"seed": None, "winnable": True, "rated": True}


async def rated_race(club, *players, **terms):
    await club.stock_known_deals()
    return await club.race(*players, **RATED, **terms)


async def finish(code, *best_first):
    """Each scores one less than the one before, and the last nothing. Returns the rows."""
    for score, player in enumerate(reversed(best_first)):
        if score:
            await player.play(code, first_moves(KLONDIKE, score))
        await player.ok("resign", race=code)
    return await final_rows(best_first[0], code)


async def final_rows(player, code):
    race = await player.event("race", race=code, state="finished")
    return {row["name"]: row for row in race["standings"]}


async def rating_of(viewer, player):
    """In Klondike, or None."""
    rows = (await viewer.ok("profile", player=player.player))["ratings"]
    return next((row for row in rows if row["game"] == "klondike"), None)

"""The evening's tally, and a profile's count of games."""

import pytest

from tests.support.club import KLONDIKE, first_moves

SECRET = {"seed": None, "winnable": True}


async def play_out(code, scores):
    for player, score in scores.items():
        if score:
            await player.play(code, first_moves(KLONDIKE, score))
        await player.ask("resign", race=code)
    await player.event("race", race=code, state="finished")


async def rematch(code, host, *guests):
    for player in (host, *guests):
        new = (await player.ok("rematch", race=code))["race"]
    return new


async def tally(viewer, code):
    reply = await viewer.ok("tally", race=code)
    fields = ("rank", "name", "wins", "played", "cards")
    return reply["races"], [tuple(row[field] for field in fields) for row in reply["standings"]]


async def test_wins_add_up_along_a_chain_of_rematches(club):
    await club.stock_known_deals()
    ada, bo, cy = await club.players("Ada", "Bo", "Cy")
    first = await club.race(ada, bo, **SECRET)
    assert await tally(cy, first) == (0, [])
    await play_out(first, {ada: 3, bo: 1})
    club.wait(60)
    second = await rematch(first, bo, ada, cy)
    after_one = 1, [(1, "Ada", 1, 1, 3), (2, "Bo", 0, 1, 1)]
    assert await tally(cy, second) == after_one
    await bo.ok("start", race=second)
    await play_out(second, {ada: 0, bo: 2, cy: 2})
    club.wait(60)
    alone = await rematch(second, cy)
    await cy.ok("start", race=alone)
    await play_out(alone, {cy: 5})

    await club.restart()
    ada = await club.again(ada)
    rows = [(1, "Ada", 1, 2, 3), (1, "Bo", 1, 2, 3), (3, "Cy", 1, 1, 2)]
    races, found = await tally(ada, alone)
    assert (races, sorted(found)) == (2, rows)
    assert await tally(ada, first) == after_one
    await ada.ok("rename", name="Adele")
    await club.server.site.notices.deliver()
    assert (await tally(ada, first))[1][0][1] == "Adele"


async def test_a_house_bot_is_one_row_although_each_race_seats_a_new_one(club):
    ada = await club.connect("Ada")
    code = await club.lobby(ada, game="golf", seed=None, time_limit_s=5)
    await ada.ok("add_bot", race=code, level="easy")
    for _ in range(2):
        await ada.ok("start", race=code)
        club.wait(6)
        await ada.event("race", race=code, state="finished")
        code = await rematch(code, ada)
    _, rows = await tally(ada, code)
    assert sorted((name, played) for _, name, _, played, _ in rows) == [("Ada", 2), ("Easy Bot", 2)]


@pytest.mark.slow
async def test_a_profile_counts_games_wins_streaks_and_only_fair_times(club):
    await club.stock_known_deals()
    ada, bo = await club.players("Ada", "Bo")
    games = [({}, 100, 52), (SECRET, 300, 52), (SECRET, 50, 2), (SECRET, 200, 52), ({}, 1, 0)]
    for terms, seconds, score in games:
        code = await club.race(ada, **terms)
        club.wait(seconds)
        await play_out(code, {ada: score})
    figures = {"played": 4, "won": 3, "best_time_ms": 200_000, "streak": 1, "best_streak": 2}
    assert (await bo.ok("profile", player=ada.player))["games"] == [{"game": "klondike", **figures}]

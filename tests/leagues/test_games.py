"""Any game, and a club's own rules, in a league."""

import json

import pytest

from soliracer_engine import GAMES, deal, read_record, solve, verify_record
from soliracer_server.leagues.league_file import DEFAULT_LEAGUES, PublicLeague
from tests.leagues.running import DAY_S, stock_known_deals


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
async def test_an_upgraded_site_gains_two_dailies_and_any_game_can_have_one(club):
    for game in GAMES:
        await stock_known_deals(club.server, game)
    for public in (DEFAULT_LEAGUES[:2], DEFAULT_LEAGUES):
        await club.restart(leagues=public)
    ada = await club.connect("Ada")
    listed = [league["league"] for league in (await ada.ok("leagues"))["leagues"]]
    assert listed == ["forty-thieves-3", "triple-left", "klondike", "freecell"]

    await club.restart(leagues=[PublicLeague(id=game) for game in GAMES])
    ada = await club.again(ada)
    for game in GAMES:
        code = (await ada.ok("daily", game=game))["race"]
        await ada.ok("start", race=code)
        assert (await ada.event("board", race=code))["game"] == game


async def test_a_league_keeps_its_own_rules_and_its_record_verifies(club):
    own = {"cells": 8, "builds": "any-suit"}
    line = solve(deal("freecell", "1", own), lambda: True).moves
    await stock_known_deals(club.server, "freecell", own, {"seed": "1", "moves": line})
    ada = await club.connect("Ada")
    assert await ada.refused("create_league", name="Odd", game="golf", options=own) == "bad_message"
    made = await ada.ok("create_league", name="Club", game="freecell", options=own | {"decks": 1})
    assert made["options"] == {"draw": 1, "redeals": 0, "undo": True, **own}
    code = (await ada.ok("daily", league=made["league"]))["race"]
    await ada.ok("start", race=code)
    assert (await ada.play(code, ["t1-c8"]))["view"]["cells"][7]
    club.wait(DAY_S)
    await ada.event("race", race=code, state="finished")
    record = await club.record(code, f"?link={made['view_link']}")
    assert (record["options"], verify_record(read_record(json.dumps(record).encode())).moves) == (
        made["options"],
        1,
    )

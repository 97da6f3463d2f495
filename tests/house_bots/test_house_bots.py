import json

import pytest

from soliracer_engine import read_record, verify_record
from soliracer_server.core import limits
from soliracer_server.house_bots import playing as house_bots
from tests.support.wire import Wire

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def short_naps(monkeypatch):
    monkeypatch.setattr(house_bots, "NAP_S", 0.02)
    monkeypatch.setattr(house_bots, "LOOK_AGAIN_MS", 20)
    # On a busy machine a child of low priority would hardly run.
    monkeypatch.setattr(house_bots, "NICENESS", 0)


def moves_of_bots(event):
    return [row["moves"] for row in event["standings"] if "house_level" in row]


async def test_house_bots_keep_a_human_pace_and_carry_on_after_a_restart(club):
    ada = await club.connect("Ada")
    code = await club.lobby(ada, game="golf", time_limit_s=40)
    for level in ("medium", "hard"):
        race = await ada.ok("add_bot", race=code, level=level)
    assert [(row["bot"], row.get("house_level")) for row in race["standings"]] == [
        (False, None),
        (True, "medium"),
        (True, "hard"),
    ]
    await ada.ok("start", race=code)
    club.wait(4)
    await ada.event("standings", lambda event: moves_of_bots(event) == [1, 1])

    await club.restart()
    ada = await club.again(ada)
    assert moves_of_bots(await ada.ok("join", race=code)) == [1, 1]
    club.wait(4)
    await ada.event("standings", lambda event: moves_of_bots(event) == [2, 2])

    # Nobody is kept waiting for the result.
    await ada.ok("resign", race=code)
    await ada.event("race", state="finished")
    record = await club.record(code)
    verify_record(read_record(json.dumps(record).encode()))
    assert [row["bot"] and row["score"] > 0 for row in record["players"]] == [True, True, False]
    rematch = await ada.ok("rematch", race=code)
    assert [row.get("house_level") for row in rematch["standings"]] == [None, "medium", "hard"]


async def test_only_the_host_adds_house_bots_and_only_so_many(club):
    ada, bob = await club.players("Ada", "Bob")
    code = await club.lobby(ada, bob)
    assert await bob.refused("add_bot", race=code) == "not_allowed"
    assert await ada.refused("add_bot", race=await club.lobby(ada, mode="open")) == "not_allowed"
    for key in [*range(limits.HOUSE_BOTS_PER_RACE), 0]:
        race = await ada.ok("add_bot", race=code, level="easy", key=str(key))
    assert race["player_count"] == 2 + limits.HOUSE_BOTS_PER_RACE
    assert await ada.refused("add_bot", race=code) == "full"
    await ada.ok("kick", race=code, player=race["standings"][-1]["player"])
    await ada.ok("add_bot", race=code)
    await bob.ok("leave", race=code)
    left = await ada.ok("leave", race=code)
    assert (left["host"], left["player_count"]) == (None, 0)


async def test_a_hurrying_bot_makes_the_moves_and_times_of_its_own_pace(club):
    ada = await club.connect("Ada")
    code = await club.lobby(ada, game="triple-left", time_limit_s=50)
    await ada.ok("add_bot", race=code, level="medium")
    await ada.ok("start", race=code)
    await ada.ok("resign", race=code)
    race = await ada.event("race", state="finished")
    assert moves_of_bots(race) == [20]
    assert [row["status"] for row in race["standings"]] == ["timeout", "resigned"]
    record = await club.record(code)
    assert record["players"][0]["elapsed_ms"] == [*range(2500, 50_000, 2500), 49_999]
    verify_record(read_record(json.dumps(record).encode()))


async def test_a_house_bot_that_fails_resigns_and_is_logged(server, monkeypatch, caplog):
    monkeypatch.setitem(house_bots.STYLES, "easy", house_bots.Style("no such bot", move_ms=1))
    ada = await Wire.open(server.ws_url, "Ada")
    code = (await ada.ok("create", countdown_s=0, play=False))["race"]
    await ada.ok("add_bot", race=code, level="easy")
    await ada.ok("start", race=code)
    assert (await ada.event("race", state="finished"))["standings"][0]["status"] == "resigned"
    assert "KeyError: 'no such bot'" in caplog.text
    await ada.close()


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
async def test_in_triple_left_the_harder_bots_lead_on_a_short_clock(club):
    ada = await club.connect("Ada")
    code = await club.lobby(ada, game="triple-left", time_limit_s=100)
    for level in ("medium", "hard", "master"):
        await ada.ok("add_bot", race=code, level=level)
    await ada.ok("start", race=code)
    await ada.ok("resign", race=code)
    rows = (await ada.event("race", state="finished"))["standings"]
    assert [row["name"] for row in rows] == ["Master Bot", "Hard Bot", "Medium Bot", "Ada"]


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
async def test_house_bots_play_a_clubs_own_rules_and_are_not_looked_for_afterwards(club):
    ada = await club.connect("Ada")
    code = await club.lobby(ada, game="freecell", options={"cells": 6}, seed="1", time_limit_s=30)
    for level in ("hard", "master"):
        await ada.ok("add_bot", race=code, level=level)
    await ada.ok("start", race=code)
    await ada.ok("resign", race=code)
    assert all(moves_of_bots(await ada.event("race", state="finished")))
    verify_record(read_record(json.dumps(await club.record(code)).encode()))
    assert await club.server.site.get(house_bots.HouseBots).adopt() is None

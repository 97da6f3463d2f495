import json
from functools import reduce

import pytest

from soliracer_engine import Position, deal, read_record, verify_record
from soliracer_server.core import limits
from tests.support.club import KLONDIKE, first_moves
from tests.support.wire import http_get


async def test_each_player_has_one_attempt_on_their_own_clock(club):
    ada, bob, absent = await club.players("Ada", "Bob", "Cy")
    code = await club.lobby(ada, absent, mode="open", time_limit_s=100, closes_in_s=1000)
    closes_at = club.now + 1_000_000
    assert await ada.refused("move", race=code, seq=0, moves=["d"]) == "not_running"
    assert not any("tableau" in frame for frame in ada.frames)

    assert (await ada.ok("start", race=code))["state"] == "running"
    assert (await ada.event("board"))["ends_at"] == club.now + 100_000
    club.wait(50)
    await ada.play(code, first_moves(KLONDIKE, 2))
    club.wait(50)
    await ada.event("board", status="timeout")
    assert (await ada.ok("start", race=code))["state"] == "running"
    await ada.event("board", status="timeout")

    club.wait(870)
    await bob.ok("start", race=code)
    assert (await bob.event("board"))["ends_at"] == closes_at
    club.wait(20)
    await bob.play(code, first_moves(KLONDIKE, 2))
    club.wait(10)
    assert await absent.refused("start", race=code) == "not_allowed"
    race = await ada.event("race", state="finished")
    assert [(row["name"], row["rank"]) for row in race["standings"]] == [
        ("Bob", 1),
        ("Ada", 2),
        ("Cy", None),
    ]
    record = await club.record(code)
    assert (record["player_count"], len(record["players"])) == (2, 2)
    verify_record(read_record(json.dumps(record).encode()))


@pytest.mark.slow
async def test_a_large_field_is_paged_and_bots_have_a_division(club, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_PAGE_ROWS", 40)
    field = [await club.connect(f"P{number}", bot=number % 4 == 0) for number in range(54)]
    code = await club.lobby(field[0], mode="open")
    for seconds, player in enumerate(field):
        await player.ok("start", race=code)
        club.wait(seconds)
        await player.play(code, first_moves(KLONDIKE, 1))
    last = field[-1]

    race = await last.ok("join", race=code)
    assert [row["rank"] for row in race["standings"]] == [*range(1, 51), 54]
    await last.event(
        "standings", lambda e: len(e["standings"]) == 51 and e["standings"][50]["score"]
    )
    table = await last.ok("table", race=code, division="bots", offset=2, limit=2)
    assert [(r["rank"], r["division_rank"]) for r in table["standings"]] == [(9, 3), (13, 4)]
    assert (table["player_count"], table["own"]["division_rank"]) == (14, 40)

    club.wait(24 * 3600)
    pages = [await club.record(code), await club.record(code, "?page=2")]
    assert [(len(p["players"]), p["offset"], p["next_page"]) for p in pages] == [
        (40, 0, 2),
        (14, 40, None),
    ]
    assert (await club.record(code, f"?player={last.player}"))["players"] == pages[1]["players"][
        -1:
    ]
    for query, status in [("page=3", 404), ("page=x", 400), ("player=nobody", 404)]:
        assert (await http_get(f"{club.server.url}/api/races/{code}/record?{query}"))[0] == status
    [summary] = (await last.ok("history"))["races"]
    assert (summary["own"]["rank"], summary["own"]["division_rank"]) == (54, 40)
    assert summary["winner"]["name"] == "P0"


async def test_a_ghost_is_scores_over_time_and_a_share_spoils_nothing(club):
    ada, bob = await club.players("Ada", "Bob")
    code = await club.lobby(ada, mode="open")
    await ada.ok("start", race=code)
    one, two = first_moves(KLONDIKE, 1), first_moves(KLONDIKE, 2)
    club.wait(3)
    await ada.play(code, one)
    club.wait(62)
    await ada.play(code, two[len(one) :], len(one))
    [ghost] = (await bob.ok("progress", race=code, limit=1))["lines"]
    assert (ghost["name"], ghost["points"]) == ("Ada", [[0, 0], [3000, 1], [65000, 2]])
    assert await ada.refused("share", race=code) == "not_allowed"
    await ada.ok("resign", race=code)
    assert "2/52 cards in 1:05 · rank 1 of 1" in (await ada.ok("share", race=code))["text"]


async def test_a_winnable_race_publishes_its_line_at_the_finish_and_not_before(club):
    ada = await club.connect("Ada")
    terms = {"game": "klondike", "options": {"draw": 1, "redeals": 2, "undo": False}}
    race = await ada.patiently("create", **terms, winnable=True, countdown_s=0, key="once")
    code = race["race"]
    assert (race["winnable"], race["seed"]) == (True, None)
    await ada.ok("start", race=code)
    assert await ada.refused("replay", race=code) == "not_allowed"
    await ada.play(code, ["d"])
    await ada.ok("resign", race=code)

    record = await club.record(code)
    opening = deal("klondike", record["seed"], record["options"])
    assert reduce(Position.play, record["solution"], opening).status == "won"
    end = await ada.ok("replay", race=code, offset=len(record["solution"]))
    assert [frame["view"]["score"] for frame in end["frames"]] == [52]
    own = await ada.ok("replay", race=code, player=ada.player)
    assert [(frame["move"], frame["view"]["stock"]) for frame in own["frames"]] == [
        (None, 24),
        ("d", 23),
    ]

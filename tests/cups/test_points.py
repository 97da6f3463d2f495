import csv
import io

import pytest

from tests.cups.evening import closed, deal, opened, play_round, schedule, score, table
from tests.cups.records import verified_cup
from tests.support.wire import get_json, http_get


@pytest.mark.slow
async def test_an_evening_with_a_tie_an_absentee_a_latecomer_and_a_leaver(club):
    host, ada, bo, cy, di = await club.players("Host", "Ada", "Bo", "Cy", "=Di")
    cup = await schedule(club, host, ada, bo, cy, show_boards_s=600)

    first = await opened(club, ada, cup, 1)
    race = await host.ok("watch", race=first)
    assert (race["cup"], race["rated"], race["host"], race["show_boards_s"]) == (
        cup,
        True,
        None,
        600,
    )
    assert sorted(row["name"] for row in race["standings"]) == ["Ada", "Bo", "Cy"]
    assert (await di.ok("join_cup", cup=cup))["entry"] == "entered"
    for outsider in (host, di):
        assert await outsider.refused("join", race=first) == "not_allowed"
    await deal(club, first, ada, bo)
    await score(first, {ada: 2, bo: 1})
    assert (await club.stored(first)).state == "running"
    club.wait(10)
    shown = await closed(cy, cup, first)
    assert table(shown, "points") == [("Ada", 100), ("Bo", 50), *table(shown, "points")[2:]]
    assert [row["points"] for row in shown["standings"][2:]] == [0, 0]
    assert shown["next_round_at"] == club.now + 60_000
    assert await ada.refused("rematch", race=first) == "not_allowed"

    await play_round(club, host, cup, 2, {ada: 0, bo: 3, cy: 3, di: 1})
    assert (await ada.ok("leave_cup", cup=cup))["entry"] == "left"
    shown = await play_round(club, host, cup, 3, {bo: 1, cy: 2, di: 3})
    assert shown["state"] == "finished"
    assert sorted(table(shown, "rank", "points", "round_points", "left")) == [
        ("=Di", 1, 133.33, [None, 33.33, 100], False),
        ("Ada", 4, 100, [100, 0, None], True),
        ("Bo", 1, 133.33, [50, 83.33, 0], False),
        ("Cy", 1, 133.33, [0, 83.33, 50], False),
    ]
    assert await host.refused("join_cup", cup=cup) == "not_allowed"

    assert table(await ada.ok("cup", cup=cup, limit=1), "rank")[1:] == [("Ada", 4)]
    rated = [(await player.ok("profile"))["ratings"][0]["races"] for player in (bo, cy)]
    assert rated == [3, 2]

    files = f"{club.server.url}/api/cups/{cup}"
    assert (await get_json(f"{files}/table.json"))["standings"] == shown["standings"]
    *_, body = await http_get(f"{files}/table.csv")
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(body.decode("utf-8-sig")))}
    assert [rows["'=Di"][name] for name in ("rank", "round_1", "round_2")] == ["1", "", "33.33"]
    [own] = (await bo.ok("cups", finished=True))["cups"]
    assert sorted(winner["name"] for winner in own["winners"]) == ["=Di", "Bo", "Cy"]


async def test_fields_of_none_and_of_one_and_a_round_to_which_nobody_comes(club):
    host, ada = await club.players("Host", "Ada")
    empty = await schedule(club, host)
    walkover = await schedule(club, host, ada, format="knockout")
    alone = await schedule(club, host, ada, rounds=2)

    await play_round(club, ada, alone, 1, {ada: 1})
    shown = await play_round(club, ada, alone, 2, {})
    assert (shown["state"], table(shown, "round_points")) == ("finished", [("Ada", [50, 0])])
    assert (await host.event("cup", cup=empty, state="cancelled"))["races"] == []
    shown = await ada.event("cup", cup=walkover, state="finished")
    assert (shown["races"], table(shown, "rank", "out")) == ([], [("Ada", 1, None)])


async def test_a_cup_that_everyone_leaves_in_a_countdown_has_no_winner(club):
    host, ada = await club.players("Host", "Ada")
    cup = await schedule(club, host, ada, break_s=1)
    race = (await host.ok("start_cup", cup=cup))["race"]
    await ada.ok("leave_cup", cup=cup)
    club.wait(3)
    await closed(host, cup, race)
    club.wait(1)
    assert (await host.event("cup", cup=cup, state="finished"))["winners"] == []
    await verified_cup(club.server, cup)

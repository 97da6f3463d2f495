import asyncio
import json

import pytest

from soliracer_client import connect
from soliracer_engine import read_record, verify_record
from soliracer_server.reviews import limits
from soliracer_server.reviews.queue import CLAIM_S, ReviewQueue
from tests.leagues.running import DAY_S, found
from tests.reviews.losing import DEAL, GOOD_MOVES, LOST_GAME, given_up, position_after
from tests.support.club import KLONDIKE, Club
from tests.support.manual import blocks
from tests.support.process import ServerProcess
from tests.support.watching import eventually
from tests.support.wire import Wire

LINE = KLONDIKE["moves"]


@pytest.mark.slow
async def test_lose_a_daily_review_it_the_next_day_and_win_from_the_mark(club):
    ada, stranger = await club.players("Ada", "Stranger")
    league = await found(club, ada)
    code, moves = (await ada.ok("daily", league=league["league"]))["race"], LOST_GAME
    await ada.ok("start", race=code)
    await ada.play(code, moves)
    assert await ada.refused("hint", race=code) == "not_allowed"
    await ada.ok("resign", race=code)
    for request in ("review", "replay_review"):
        assert await ada.refused(request, race=code) == "not_allowed"

    club.wait(DAY_S)
    waiting = await ada.ask("review", race=code)
    assert (waiting["code"], waiting["retry_after_ms"]) == ("unavailable", 500)
    review = await ada.patiently("review", race=code)
    until, line = review["winnable_until"], review["line"]
    assert GOOD_MOVES <= until < len(moves)
    assert await stranger.refused("review", race=code, player=ada.player) == "not_allowed"
    shown = await ada.ok("replay_review", race=code, limit=3)
    assert shown["frame_count"] == len(line) + 1
    assert [(frame["seq"], frame["move"]) for frame in shown["frames"][1:]] == [
        (until + 1, line[0]),
        (until + 2, line[1]),
    ]

    asked = {"game": "klondike", "seed": (await ada.ok("watch", race=code))["seed"], "key": "once"}
    practice = (await ada.ok("practise", **asked, moves=moves[:until]))["race"]
    assert (await ada.ok("practise", **asked, moves=moves[:until]))["race"] == practice
    assert (await ada.event("board", race=practice, seq=until))["view"] == shown["frames"][0][
        "view"
    ]
    assert await stranger.refused("join", race=practice) == "not_allowed"

    await club.restart()
    ada = await club.again(ada)
    assert (await ada.ok("review", race=code))["line"] == line
    assert (await ada.play(practice, line, until))["status"] == "won"
    assert (await ada.ok("watch", race=practice))["from_move"] == until
    assert verify_record(read_record(json.dumps(await club.record(practice)).encode())).players == 1
    won = await ada.ok("review", race=practice)
    assert (won["winnable_until"], won["line"]) == (until + len(line), [])
    profile = await ada.ok("profile")
    assert practice not in [race["race"] for race in profile["best"]]
    assert profile["ratings"] == []


async def test_practice_refuses_what_cannot_be_played_and_leaves_no_race(server):
    ada = await Wire.open(server.ws_url, "Ada")
    refusal = await ada.ask("practise", **DEAL, moves=["d", "u"])
    assert (refusal["code"], refusal["message"][:11]) == ("illegal_move", "Move 2 (u):")
    assert await ada.refused("practise", **DEAL, moves=LINE) == "not_allowed"
    assert await ada.refused("practise", **DEAL, moves=["sideways"]) == "bad_message"
    assert await ada.refused("practise", game="chess", seed="x") == "bad_message"
    assert (await ada.ok("history"))["races"] == []
    await ada.close()


async def test_the_queue_is_bounded_and_a_second_server_waits_for_the_first(postgres, monkeypatch):
    url = postgres.new_database()
    first, second = Club(url), Club(url)
    for club in (first, second):
        await club.start()
        club.wait(1)
    try:
        ada, bo, cy = await first.players("Ada", "Bo", "Cy")
        codes = [await given_up(ada, LINE[:-count]) for count in (5, 6, 7)]
        monkeypatch.setattr(limits, "REVIEWS_PER_ADDRESS", 2)
        here, there = (club.server.site.get(ReviewQueue) for club in (first, second))
        elsewhere = await second.again(ada)
        async with here._worker._turn:
            for wire, code, reason in (
                (ada, codes[0], "The review is being made"),
                (ada, codes[1], "Your last review"),
                (bo, codes[1], "The review is being made"),
                (cy, codes[2], "Many reviews"),
            ):
                assert reason in (await wire.ask("review", race=code, player=ada.player))["message"]
            await eventually(
                lambda: first.server.site.db.fetch(tuple[int], "SELECT 1 FROM reviews")
            )
            assert await elsewhere.refused("review", race=codes[0]) == "unavailable"
            assert not there._tasks
            second.wait(CLAIM_S)
            taken_over = await elsewhere.patiently("review", race=codes[0])
        assert taken_over["winnable_until"] == len(LINE) - 5
        assert (await ada.ok("review", race=codes[0]))["line"] == taken_over["line"]
    finally:
        await asyncio.gather(first.stop(), second.stop())


@pytest.mark.slow
async def test_a_review_and_a_practice_game_outlast_a_killed_server(tmp_path):
    with ServerProcess(tmp_path / "site.db") as server:
        ada = await Wire.open(server.ws_url, "Ada")
        code = await given_up(ada, LINE[:-5])
        practice = (await ada.ok("practise", **DEAL, moves=LINE[:-5]))["race"]
        assert await ada.refused("review", race=code) == "unavailable"
        await ada.ok("history")
        server.kill()
        await ada.close()
        server.start()
        ada = await Wire.open(server.ws_url, token=ada.token)
        review = await ada.patiently("review", race=code)
        assert (await ada.play(practice, review["line"], len(LINE) - 5))["status"] == "won"
        await ada.close()


@pytest.mark.slow
async def test_the_example_in_the_manual_wins(server):
    [example], names = blocks("docs/learning.md", "python"), {}
    exec(example.code, names)
    async with connect(server.url, name="Ada") as client:
        race = await client.create(**DEAL, options={"draw": 1}, countdown_s=0)
        await client.start(race)
        await client.resign(race)
        assert (await names["learn_from"](client, race)).status == "won"


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
async def test_a_record_from_elsewhere_is_verified_and_shown(club):
    ada, bo = await club.players("Ada", "Bo")
    record = await club.record(await given_up(ada, LINE[:20]))
    shown = await bo.ok("replay_record", record=record, player=ada.player, offset=20)
    [last] = shown["frames"]
    assert last["view"]["tableau"] == [
        list(pile) for pile in position_after(LINE[:20]).view.tableau
    ]
    assert await bo.refused("replay_record", record=record) == "not_found"
    assert await bo.refused("replay_record", record=record, player="nobody") == "not_found"
    record["players"][0]["moves"][3] = "r"
    for damaged, reason in (
        (record, "move 4 ('r')"),
        (record | {"seed": "another"}, "does not match"),
        (record | {"format": 2}, "not a race record that this version can read"),
        ({"name": "a package"}, "not a race record"),
    ):
        refusal = await bo.ask("replay_record", record=damaged, player=ada.player)
        assert refusal["code"] == "bad_message"
        assert reason in refusal["message"]

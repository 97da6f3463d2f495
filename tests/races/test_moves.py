import asyncio
import json

import pytest

from soliracer_engine import read_record, verify_record
from soliracer_server.db.steps import Step
from soliracer_server.races.live.rooms import Rooms
from soliracer_server.races.store import attempts
from tests.support.club import KLONDIKE, first_moves
from tests.support.vectors import STUCK, WINS


def verified(record):
    verify_record(read_record(json.dumps(record).encode()))
    return record["players"]


# No game is stored differently from another, so one of each ending is enough for PostgreSQL.
WHOLE_GAMES = [("sqlite", vector) for vector in (*WINS.values(), *STUCK.values())]
WHOLE_GAMES += [("postgres", KLONDIKE), ("postgres", next(iter(STUCK.values())))]


@pytest.mark.slow
@pytest.mark.parametrize(("db", "vector"), WHOLE_GAMES, indirect=["db"])
async def test_a_whole_game_over_the_socket_passes_every_checkpoint(club, vector):
    ada = await club.connect("Ada")
    code = await club.race(ada, game=vector["game"], seed=vector["seed"], options=vector["options"])
    seq = 0
    for checkpoint in vector["checkpoints"][1:]:
        club.wait(1)
        board = await ada.play(code, vector["moves"][seq : checkpoint["seq"]], seq)
        seq = board["seq"]
        assert {**board, "legal": sorted(board["legal"])}.items() >= checkpoint.items()
    await ada.event("race", state="finished", ended_by="players")
    [row] = verified(await club.record(code))
    assert (row["moves"], row["status"]) == (vector["moves"], board["status"])


async def test_moves_apply_all_or_none_and_nothing_follows_a_new_card(club):
    ada = await club.connect("Ada")
    code = await club.race(ada, game="forty-thieves-3", seed="vector-1")
    assert await ada.refused("move", race=code, seq=0, moves=["t5-f", "r"]) == "illegal_move"
    assert await ada.refused("move", race=code, seq=0, moves=["d", "d"]) == "illegal_move"
    assert await ada.refused("move", race=code, seq=0, moves=["t5-f", "t29-f"]) == "bad_message"
    assert await ada.refused("move", race=code, seq=0, moves=[]) == "bad_message"
    board = await ada.ok("move", race=code.lower(), seq=0, moves=[" T5-F ", "t1-t7", "D"])
    assert (board["seq"], board["view"]["score"]) == (3, 1)


async def test_a_retry_applies_once_even_after_a_restart_and_the_end(club):
    ada = await club.connect("Ada")
    code = await club.race(ada, game="forty-thieves-3", seed="vector-1")
    await ada.ok("move", race=code, seq=0, moves=["t5-f", "t1-t7"])
    await ada.ok("move", race=code, seq=2, moves=["d"])
    await club.restart()
    ada = await club.again(ada)
    for seq, moves in [(0, ["T5-F"]), (1, ["t1-t7", "d"]), (2, ["d"])]:
        assert (await ada.ok("move", race=code, seq=seq, moves=moves))["seq"] == 3
    for seq, moves in [(0, ["d"]), (2, ["d", "d"]), (4, ["d"])]:
        assert await ada.refused("move", race=code, seq=seq, moves=moves) == "bad_seq"
    await ada.ok("resign", race=code)
    board = await ada.ok("move", race=code, seq=2, moves=["d"])
    assert (board["seq"], board["status"], board["legal"]) == (3, "resigned", [])
    assert await ada.refused("move", race=code, seq=3, moves=["d"]) == "not_running"


async def test_a_player_resumes_after_a_restart_with_board_undo_and_clock(club):
    ada = await club.connect("Ada")
    code = await club.race(ada, game="forty-thieves-3", seed="vector-1")
    before = await ada.play(code, ["t5-f", "t1-t7"])
    await club.restart()
    club.wait(100)
    ada = await club.again(ada)
    await ada.ok("join", race=code)
    assert {**await ada.event("board"), "id": before["id"]} == before
    assert (await ada.play(code, ["u", "u"], 2))["view"]["score"] == 0


async def test_two_connections_of_one_player_stay_in_step(club):
    phone = await club.connect("Ada")
    code = await club.race(phone, game="forty-thieves-3", seed="vector-1")
    laptop = await club.again(phone)
    await laptop.ok("join", race=code)
    replies = await asyncio.gather(
        phone.ask("move", race=code, seq=0, moves=["d"]),
        laptop.ask("move", race=code, seq=0, moves=["t5-f"]),
    )
    assert sorted(reply.get("code", "taken") for reply in replies) == ["bad_seq", "taken"]
    await phone.ok("move", race=code, seq=1, moves=["d"])
    await laptop.event("board", seq=2)
    await phone.ok("resign", race=code)
    await laptop.event("board", status="resigned")
    await phone.ok("ping")
    assert not [event for event in phone.events if event.get("seq") == 2]


@pytest.mark.parametrize(
    ("tiebreak", "ranks"), [("time", [1, 2, 2, 4, 5]), ("moves", [1, 2, 2, 2, 5])]
)
async def test_ranks_follow_the_score_then_the_tiebreak(club, tiebreak, ranks):
    best, quick, as_quick, slow, idle = everyone = await club.players(*"ABCDE")
    code = await club.race(*everyone, tiebreak=tiebreak)
    club.wait(1)
    for player in (quick, as_quick):
        await player.play(code, first_moves(KLONDIKE, 2))
    club.wait(1)
    await slow.play(code, first_moves(KLONDIKE, 2))
    await best.play(code, first_moves(KLONDIKE, 3))
    event = await idle.event("standings", lambda event: event["standings"][0]["score"] == 3)
    assert [row["rank"] for row in event["standings"]] == ranks
    assert [row["score_ms"] for row in event["standings"]] == [2000, 1000, 1000, 2000, 0]
    club.wait(600)
    await idle.event("board", status="timeout")
    assert [row["rank"] for row in verified(await club.record(code))] == ranks


async def test_a_score_regained_after_an_undo_keeps_its_first_time(club):
    ada = await club.connect("Ada")
    code = await club.race(ada, game="forty-thieves-3", seed="vector-1")
    club.wait(1)
    await ada.play(code, ["t5-f", "u"])
    assert (await ada.ok("table", race=code))["own"]["score_ms"] == 0
    club.wait(1)
    await club.restart()
    ada = await club.again(ada)
    await ada.play(code, ["t5-f"], 2)
    own = (await ada.ok("table", race=code))["own"]
    assert (own["score"], own["score_ms"], own["score_seq"], own["moves"]) == (1, 1000, 1, 3)


async def test_no_move_counts_from_the_deadline_on(club):
    ada = await club.connect("Ada")
    code = await club.race(ada, time_limit_s=10)
    club.wait(9.999)
    await ada.play(code, ["d"])
    club.wait(0.001)
    assert await ada.refused("move", race=code, seq=1, moves=["d"]) == "not_running"
    assert (await ada.event("board", status="timeout"))["legal"] == []
    await ada.event("race", state="finished", ended_by="clock")


async def test_a_clock_set_back_does_not_spoil_the_record(club):
    ada = await club.connect("Ada")
    code = await club.race(ada)
    club.wait(5)
    await ada.play(code, ["d"])
    club.wait(-60)
    await ada.play(code, ["d"], 1)
    await ada.ok("resign", race=code)
    assert verified(await club.record(code))[0]["elapsed_ms"] == [5000, 5000]


async def test_leaving_after_the_start_is_resigning(club):
    ada, bob = await club.players("Ada", "Bob")
    code = await club.race(ada, bob)
    await ada.play(code, first_moves(KLONDIKE, 1))
    race = await ada.ok("leave", race=code)
    assert (race["host"], race["standings"][0]["status"]) == (bob.player, "resigned")
    for _ in range(2):
        assert (await bob.ok("resign", race=code))["status"] == "resigned"
    assert [row["score"] for row in verified(await club.record(code))] == [1, 0]


async def test_the_host_may_end_a_race_after_two_idle_minutes(club):
    ada, bob = await club.players("Ada", "Bob")
    code = await club.race(ada, bob)
    await ada.ok("resign", race=code)
    club.wait(100)
    await bob.play(code, ["d"])
    club.wait(119)
    assert (await ada.ask("end", race=code))["retry_after_ms"] == 1000
    club.wait(1)
    assert await bob.refused("end", race=code) == "not_allowed"
    assert (await ada.ok("end", race=code))["ended_by"] == "host"
    await bob.event("board", status="timeout")
    verified(await club.record(code))


async def test_standings_are_coalesced(club):
    ada, fan = await club.players("Ada", "Fan")
    code = await club.race(ada)
    await fan.ok("watch", race=code)
    began = asyncio.get_running_loop().time()
    await ada.play(code, KLONDIKE["moves"][:100])
    await fan.event("standings", lambda event: event["standings"][0]["moves"] == 100)
    seconds = asyncio.get_running_loop().time() - began
    assert sum('"type":"standings"' in frame for frame in fan.frames) <= 2 + 4 * seconds


async def test_a_race_leaves_memory_when_nobody_follows_it(club):
    ada = await club.connect("Ada")
    for _ in range(5):
        await ada.ok("resign", race=await club.race(ada))
    async with asyncio.timeout(30):
        while len(club.server.site.get(Rooms)) > 2:
            await asyncio.sleep(0.05)
        await ada.close()
        while len(club.server.site.get(Rooms)):
            await asyncio.sleep(0.05)


async def test_a_board_that_a_reply_has_overtaken_is_not_sent_after_it(club):
    phone = await club.connect("Ada")
    laptop = await club.again(phone)
    for _ in range(5):
        code = await club.race(phone)
        await laptop.ok("join", race=code)
        await asyncio.gather(
            phone.ask("move", race=code, seq=0, moves=["d"]), laptop.ok("resign", race=code)
        )
        for wire in (phone, laptop):
            await wire.event("race", race=code, state="finished")
            boards = [m for m in map(json.loads, wire.frames) if m["type"] == "board"]
            assert boards[-1]["status"] == "resigned"


async def test_a_refused_move_still_brings_the_board_that_memory_had_missed(club):
    ada = await club.connect("Ada")
    code = await club.race(ada)
    site = club.server.site
    attempt = await attempts.get(site.db, code, ada.player)
    await site.db.advance([Step(attempt.id, 0, 1, "d", 0, 0, 0, 0, "playing")])
    assert await ada.refused("move", race=code, seq=0, moves=["r"]) == "bad_seq"
    await ada.event("board", seq=1)

"""Clocks stand still while no server can take a move."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from soliracer_engine import read_record, verify_record
from soliracer_server.core.limits import IDLE_S
from soliracer_server.db.database import Unavailable
from soliracer_server.races import outages
from tests.support.club import KLONDIKE, Club

MOVES = KLONDIKE["moves"]


async def outage(club, seconds, *players):
    await club.server.site.get(outages.Outages).catch_up()
    await club.stop()
    club.wait(seconds)
    await club.start()
    return [await club.again(player) for player in players]


async def verified(club, code):
    record = read_record(json.dumps(await club.record(code)).encode())
    verify_record(record)
    return {row.name: row for row in record.players}


async def test_a_live_race_and_a_countdown_go_on_where_they_were(club):
    ada, bo = await club.players("Ada", "Bo")
    code = await club.race(ada, bo, time_limit_s=60)
    await bo.ok("resign", race=code)
    club.wait(10)
    before = await ada.play(code, MOVES[:1])
    counting = await club.lobby(bo, countdown_s=5)
    starts_at = (await bo.ok("start", race=counting))["starts_at"]
    ada, bo = await outage(club, 3600, ada, bo)
    ada, bo = await outage(club, 20, ada, bo)

    race = await bo.ok("join", race=counting)
    assert (race["state"], race["starts_at"] - starts_at) == ("waiting", 3_620_000)
    after = await ada.play(code, MOVES[1:2], seq=1)
    for field in ("started_at", "ends_at"):
        assert after[field] - before[field] == 3_620_000
    assert (await ada.ok("join", race=code))["outage_ms"] == 3_620_000
    club.wait(50)
    await ada.event("race", state="finished")
    assert (await verified(club, code))["Ada"].elapsed_ms == [10_000, 10_000]


async def test_an_open_race_keeps_its_close_and_the_clocks_that_had_stopped(club):
    ada, bo, cy = await club.players("Ada", "Bo", "Cy")
    code = await club.lobby(ada, mode="open", time_limit_s=60, closes_in_s=100)
    start = club.now
    for player in (ada, bo):
        await player.ok("start", race=code)
    await bo.ok("resign", race=code)
    club.wait(30)
    await cy.ok("start", race=code)
    await ada.play(code, MOVES[:1])
    ada, cy = await outage(club, 20, ada, cy)
    boards = [await ada.play(code, MOVES[1:2], seq=1), await cy.play(code, MOVES[:1])]
    assert [board["ends_at"] - start for board in boards] == [80_000, 100_000]

    [ada] = await outage(club, 500, ada)
    race = await ada.ok("watch", race=code)
    assert (race["state"], race["closes_at"]) == ("finished", start + 100_000)
    rows = await verified(club, code)
    assert (rows["Ada"].elapsed_ms, rows["Bo"].started_at) == ([30_000, 30_000], start)


@pytest.mark.parametrize(("second_s", "rated"), [(30, True), (31, False)])
async def test_a_race_that_lost_over_a_minute_is_not_rated(club, second_s, rated):
    players = await club.players("Ada", "Bo")
    code = await club.race(*players, seed=None, rated=True)
    for seconds in (30, second_s):
        players = await outage(club, seconds, *players)
    for player in players:
        await player.ok("resign", race=code)
    race = await players[0].ok("watch", race=code)
    assert (race["rated"], race["unrated_by"]) == (rated, None if rated else "outage")
    assert ["rating_change" in row for row in race["standings"]] == [rated, rated]
    assert (await players[0].ok("rematch", race=code))["rated"]


async def test_the_wait_to_end_a_race_is_what_its_rows_say_after_a_restart(club):
    ada, bo = await club.players("Ada", "Bo")
    code = await club.race(ada, bo)
    await ada.ok("resign", race=code)
    club.wait(IDLE_S - 5)
    [ada] = await outage(club, 600, ada)
    rows = (await ada.ok("join", race=code))["standings"]
    assert club.now - rows[1]["moved_at"] == (IDLE_S - 5) * 1000
    assert (await ada.ask("end", race=code))["retry_after_ms"] == 5000
    club.wait(5)
    rows = (await ada.ok("end", race=code))["standings"]
    assert [row.get("cut_short") for row in rows] == [None, "idle"]


@pytest.mark.real_stalls
async def test_servers_that_lose_the_database_give_the_time_back_once(postgres, monkeypatch):
    east, west = Club(db := postgres.new_database()), Club(db)
    monkeypatch.setattr(outages, "_real_now", lambda: east.now)
    for club in (east, west):
        await club.start()
    ada, bo = await east.connect("Ada"), await west.connect("Bo")
    code = await east.race(ada, bo, time_limit_s=20)
    ends_at = (await bo.play(code, MOVES[:1]))["ends_at"]

    async def pass_time(seconds, *away):
        @asynccontextmanager
        async def refuse():
            raise Unavailable("away")
            yield

        async def refuse_to_read(*_):
            raise Unavailable("away")

        with monkeypatch.context() as patch:
            for club in away:
                patch.setattr(club.server.site.db, "transaction", refuse)
                patch.setattr(club.server.site.db, "fetch", refuse_to_read)
            # The first step lets a beat that is under way end before the clock moves.
            for step_ms in [0] + [500] * (2 * seconds):
                east.now = west.now = east.now + step_ms
                beats = (club.server.site.chores.run("pulse") for club in (east, west))
                await asyncio.gather(*beats, return_exceptions=True)

    await pass_time(5, west)
    assert (await bo.play(code, MOVES[1:2], seq=1))["ends_at"] == ends_at
    await pass_time(25, east, west)
    moved = await asyncio.gather(ada.play(code, MOVES[:1]), bo.play(code, MOVES[2:3], seq=2))
    assert [board["ends_at"] - ends_at for board in moved] == [25_000, 25_000]
    for player in (ada, bo):
        await player.ok("resign", race=code)
    assert (await verified(east, code))["Bo"].elapsed_ms == [0, 5000, 5000]
    for club in (east, west):
        await club.stop()


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
@pytest.mark.real_stalls
async def test_clocks_stand_still_while_moves_fail_and_a_beat_would_not(club, monkeypatch):
    monkeypatch.setattr(outages, "_real_now", lambda: club.now)
    monkeypatch.setattr(outages, "FAILED_MOVE_S", 3600)
    await club.restart()
    ada, site = await club.connect("Ada"), club.server.site
    code = await club.race(ada)
    ends_at = (await ada.play(code, MOVES[:1]))["ends_at"]

    async def refuse(steps):
        raise Unavailable("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(site.db, "advance", refuse)
        assert await ada.refused("move", race=code, seq=1, moves=MOVES[1:2]) == "unavailable"
        for _ in range(10):
            club.wait(0.5)
            await site.chores.run("pulse")
    assert (await ada.play(code, MOVES[1:2], seq=1))["ends_at"] - ends_at == 5000


async def test_a_relaxed_game_has_no_clock_to_keep_a_pulse_for(club):
    await (await club.connect("Ada")).ok("create", relaxed=True)
    assert await club.server.site.get(outages.Outages).keep_pulse() is None


@pytest.mark.real_stalls
async def test_a_clock_that_starts_after_an_idle_spell_finds_no_outage(club, monkeypatch):
    monkeypatch.setattr(outages, "_real_now", lambda: club.now)
    await club.restart()
    ada = await club.connect("Ada")
    club.wait(9)
    race = await ada.ok("practise", game="klondike", seed=KLONDIKE["seed"], moves=[])
    await ada.play(race["race"], MOVES[:1])
    assert club.server.site.get(outages.Outages).resumed_at == 0


async def test_a_beat_that_read_the_clock_long_ago_does_not_set_the_time_back(club, monkeypatch):
    clock, set_pulse = club.server.site.get(outages.Outages), outages.outages.set_pulse
    has_read, may_commit = asyncio.Event(), asyncio.Event()

    async def set_slowly(*args):
        has_read.set()
        await may_commit.wait()
        await set_pulse(*args)

    monkeypatch.setattr(outages.outages, "set_pulse", set_slowly)
    club.wait(5)
    first = asyncio.create_task(clock.catch_up())
    await has_read.wait()
    club.wait(2)
    asyncio.get_running_loop().call_soon(may_commit.set)
    await clock.catch_up()
    assert clock.now() == club.now
    await first

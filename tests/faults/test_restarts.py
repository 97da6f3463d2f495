"""A server that is killed, stopped, or away while a clock runs out."""

import asyncio
import random
import time
from contextlib import suppress

import psutil
import pytest

from soliracer_client import connect, play
from tests.faults.racer import Racer
from tests.support.process import ServerProcess
from tests.support.racing import DEAL, MOVES, started_race
from tests.support.watching import eventually, verified_rows
from tests.support.wire import Wire

PLAYERS = 12
KILLS = 3


async def test_kill_9_under_load_loses_nothing_acknowledged_and_applies_nothing_twice(db):
    rng = random.Random(9)
    with ServerProcess(db, "--no-rate-limits") as process:
        wires = [await Wire.open(process.ws_url, f"Racer {number}") for number in range(PLAYERS)]
        code = await started_race(*wires)
        racers = [
            Racer(wire, code, random.Random(rng.random()), lean=bool(number % 2))
            for number, wire in enumerate(wires)
        ]

        def acknowledged():
            return sum(len(racer.acknowledged) for racer in racers)

        for _ in range(KILLS):
            await asyncio.gather(*(racer.come_back(process.ws_url) for racer in racers))
            enough = acknowledged() + 5 * PLAYERS
            load = asyncio.gather(*(racer.move_until_cut_off() for racer in racers))
            await eventually(lambda: acknowledged() > enough)  # noqa: B023
            await asyncio.sleep(rng.uniform(0, 0.2))
            process.kill()
            await load
            assert any(racer.in_doubt for racer in racers)
            process.start()

        for racer in racers:
            await racer.come_back(process.ws_url)
            await racer.wire.ask("resign", race=code)
        rows = await verified_rows(process, code)
        for racer in racers:
            assert rows[racer.wire.player].moves == racer.acknowledged
        assert "Traceback" not in process.log


async def test_sigterm_answers_what_it_commits_and_the_client_resumes_by_itself(process):
    halfway, restarted = asyncio.Event(), asyncio.Event()

    async def known_win(board):
        if board.seq == len(MOVES) // 2:
            halfway.set()
        if board.seq == len(MOVES) - 1:
            await restarted.wait()
        return MOVES[board.seq]

    wire = await Wire.open(process.ws_url, "Raw")
    racer = Racer(wire, await started_race(wire), random.Random(15))
    await racer.come_back(process.ws_url)
    async with connect(process.url, name="Ada") as client:
        race = await client.create(**DEAL, countdown_s=0)
        await client.start(race)
        playing = asyncio.create_task(play(client, race, known_win))
        load = asyncio.create_task(racer.move_until_cut_off())
        await halfway.wait()
        assert await asyncio.to_thread(process.stop) == 0
        await load
        assert racer.wire.socket.close_code == 1012
        await asyncio.to_thread(process.start)
        restarted.set()
        assert (await playing).status == "won"
        assert (await verified_rows(process, race.race))[client.welcome.player].moves == MOVES

    wire = await Wire.open(process.ws_url, token=wire.token)
    assert (await wire.ok("resign", race=racer.code))["seq"] == len(racer.acknowledged)
    assert "Traceback" not in process.log


async def test_clocks_stand_still_from_a_kill_to_the_restart(process):
    ada, bo = await Wire.open(process.ws_url, "Ada"), await Wire.open(process.ws_url, "Bo")
    code = await started_race(ada, bo)
    before = await ada.play(code, MOVES[:1])
    process.kill()
    killed_at = time.time() * 1000
    await asyncio.sleep(1)
    restarted_at = time.time() * 1000
    process.start()

    ada, bo = [await Wire.open(process.ws_url, token=each.token) for each in (ada, bo)]
    after = await ada.play(code, MOVES[1:2], seq=1)
    lost_ms = after["ends_at"] - before["ends_at"]
    assert restarted_at - killed_at <= lost_ms <= time.time() * 1000 - before["started_at"]
    assert after["started_at"] - before["started_at"] == lost_ms
    for each in (ada, bo):
        await each.ok("resign", race=code)
    assert (await verified_rows(process, code))[ada.player].moves == MOVES[:2]


@pytest.mark.parametrize("ending", [ServerProcess.kill, ServerProcess.stop])
async def test_the_solver_ends_with_the_server(ending, tmp_path):
    with ServerProcess(tmp_path / "site.db", leagues=None) as process:
        [solver] = await eventually(psutil.Process(process.process.pid).children)
        ending(process)

    def has_ended():
        with suppress(psutil.NoSuchProcess):
            return solver.status() == psutil.STATUS_ZOMBIE
        return True

    assert await eventually(has_ended)

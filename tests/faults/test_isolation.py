"""One connection's or one timer's trouble is nobody else's."""

import asyncio
import socket
import sqlite3
from contextlib import closing

import psutil

from tests.support.process import ServerProcess
from tests.support.racing import MOVES, started_race
from tests.support.watching import eventually, metric, metric_reaches
from tests.support.wire import Wire


async def test_a_reader_that_stalls_is_dropped_at_a_bounded_buffer_and_holds_up_nobody(process):
    ada = await Wire.open(process.ws_url, "Ada")
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    # Small segments keep the kernel's own buffer small, so that the server's fills sooner.
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    narrow.connect(("127.0.0.1", process.port))
    stalled = await Wire.open(process.ws_url, token=ada.token, sock=narrow)
    # Each of Ada's moves sends a board to the stalled connection, too.
    wires = [await Wire.open(process.ws_url, token=ada.token) for _ in range(16)]
    codes = [await started_race(wire, game="forty-thieves-3", options=None) for wire in wires]
    for code in codes:
        await stalled.ok("join", race=code)
    stalled.socket.transport.pause_reading()

    games = (wire.play(code, ["d"] * 108) for wire, code in zip(wires, codes, strict=True))
    assert [board["view"]["stock"] for board in await asyncio.gather(*games)] == [0] * len(wires)
    # With no wait, so by the size of its buffer and not by the clock.
    assert await metric(process, "stalled_readers_total") == 1
    await metric_reaches(process, "connections", 1 + len(wires))
    stalled.socket.transport.abort()


async def test_the_late_end_of_a_half_open_socket_leaves_the_new_connection_alone(process):
    old, bo = await Wire.open(process.ws_url, "Ada"), await Wire.open(process.ws_url, "Bo")
    code = await started_race(old, bo)
    await old.play(code, MOVES[:5])
    old.socket.transport.pause_reading()
    new = await Wire.open(process.ws_url, token=old.token)
    await new.ok("join", race=code)
    await new.play(code, MOVES[5:10], 5)

    old.socket.transport.abort()
    await metric_reaches(process, "connections", 2)

    await bo.ok("resign", race=code)
    await new.event("standings", lambda event: "resigned" in str(event))
    assert (await new.play(code, MOVES[10:], 10))["status"] == "won"
    assert (await new.event("race", state="finished"))["host"] == old.player


async def test_an_error_in_a_request_or_a_deadline_ends_no_other(process):
    ada, bo = await Wire.open(process.ws_url, "Ada"), await Wire.open(process.ws_url, "Bo")
    broken = await started_race(ada)
    with closing(sqlite3.connect(process.db)) as db, db:
        db.execute("UPDATE races SET kind = 'broken', due_at = 1 WHERE code = ?", (broken,))
    await eventually(lambda: f"Race {broken} could not be settled" in process.log)

    assert await bo.refused("watch", race=broken) == "unavailable"
    code = await started_race(ada, bo, time_limit_s=1)
    for wire in (ada, bo):
        await wire.event("board", race=code, status="timeout")
    assert 2 <= await metric(process, "faults_total") < 6


async def test_a_solver_that_dies_is_replaced(tmp_path):
    with ServerProcess(tmp_path / "site.db", leagues=None) as process:
        server = psutil.Process(process.process.pid)
        ada = await Wire.open(process.ws_url, "Ada")
        [solver] = await eventually(server.children)
        solver.kill()
        await eventually(lambda: "The chore for deals failed, and goes on" in process.log)
        assert (await ada.play(await started_race(ada), MOVES[:5]))["seq"] == 5
        assert await eventually(lambda: set(server.children()) - {solver})

"""The collector seldom looks at old objects, so nothing may wait for it."""

import asyncio
import gc
import struct
import sys
import weakref
from socket import SO_LINGER, SOL_SOCKET

import pytest
from uvicorn.protocols.http.h11_impl import H11Protocol
from websockets import Frame, Headers

from soliracer_server.core import garbage
from soliracer_server.db.database import Unavailable
from soliracer_server.net.websocket import Socket
from soliracer_server.races import routes
from soliracer_server.races.live.rooms import Rooms
from tests.support.racing import MOVES, started_race
from tests.support.watching import eventually

UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: c29saXJhY2VyLXRlc3RzIQ==\r\nSec-WebSocket-Version: 13\r\n"
)


@pytest.fixture
def no_collections():
    gc.disable()
    yield
    gc.unfreeze()
    gc.enable()


def break_off(transport):
    transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_LINGER, struct.pack("ii", 1, 0))
    transport.abort()


@pytest.mark.parametrize("abruptly", [False, True])
@pytest.mark.parametrize(
    "sent",
    [
        b"GET /api/games HTTP/1.1\r\nHost: localhost\r\n\r\n",
        UPGRADE,
        UPGRADE + b"no header\r\n",
        UPGRADE + b"\r\n\x81\x82\0\0\0\0{}",
    ],
    ids=["download", "half a handshake", "bad handshake", "frame"],
)
async def test_a_broken_connection_leaves_nothing_large(
    server, monkeypatch, no_collections, sent, abruptly
):
    def held():
        kinds = set(map(type, gc.get_objects()))
        return any(issubclass(kind, (Socket, H11Protocol, Headers, Frame)) for kind in kinds)

    monkeypatch.setattr(routes, "_games_json", lambda: bytes(20_000_000))
    gc.freeze()
    reader, writer = await asyncio.open_connection("127.0.0.1", server.url.rpartition(":")[2])
    writer.write(sent)
    if b"\r\n\r\n" in sent:
        assert (await reader.readline()).split()[1] in (b"101", b"200")
    await eventually(held)
    if abruptly:
        break_off(writer.transport)
    writer.close()
    await eventually(lambda: not held())


async def test_a_move_that_met_an_outage_keeps_no_race_in_memory(
    club, monkeypatch, caplog, no_collections
):
    # pytest would keep the warning, and with it the error's frames.
    caplog.set_level("ERROR", "soliracer_server.core.failures")

    async def fail(steps):
        raise Unavailable("the disk is full")

    ada = await club.connect("Ada")
    code = await started_race(ada)
    await ada.play(code, MOVES[:-1])
    winning = {"race": code, "seq": len(MOVES) - 1, "moves": MOVES[-1:]}
    with monkeypatch.context() as outage:
        outage.setattr(club.server.site.db, "advance", fail)
        assert await ada.refused("move", **winning) == "unavailable"
    assert (await ada.ok("move", **winning))["status"] == "won"
    await ada.close()
    await eventually(lambda: not len(club.server.site.get(Rooms)))


@pytest.mark.parametrize("broken", [False, True])
async def test_a_finished_race_leaves_memory_without_a_collection(club, no_collections, broken):
    ada = await club.connect("Ada")
    code = await club.race(ada)
    await ada.play(code, ["d", "d"])
    assert await ada.refused("move", race=code, seq=2, moves=["r"]) == "illegal_move"
    await ada.ok("resign", race=code)
    if broken:
        break_off(ada.socket.transport)
    await ada.close()
    await eventually(lambda: not len(club.server.site.get(Rooms)))


class Knot:
    def __init__(self):
        self.itself = self


@pytest.mark.slow
async def test_a_new_cycle_is_collected_at_once_and_an_old_one_when_memory_has_grown(
    monkeypatch, no_collections
):
    monkeypatch.setattr(garbage, "COLLECT_EVERY_S", 0.001)
    collecting = asyncio.create_task(garbage.collect_garbage(()))
    await asyncio.sleep(0)
    kept, new = Knot(), weakref.ref(Knot())
    await eventually(lambda: new() is None)
    old = weakref.ref(kept)
    del kept
    await asyncio.sleep(0.1)
    assert old() is not None
    ballast = [object() for _ in range(sys.getallocatedblocks() + garbage.SPARE_BLOCKS + 10_000)]
    await eventually(lambda: old() is None)
    assert ballast
    collecting.cancel()

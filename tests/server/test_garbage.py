"""The collector seldom runs, so nothing large may wait for it."""

import asyncio
import gc
import struct
import weakref
from socket import SO_LINGER, SOL_SOCKET

import pytest

from soliracer_server import garbage
from soliracer_server.http import api
from soliracer_server.http.responses import respond
from tests.support.watching import eventually


@pytest.fixture
def no_collections():
    gc.disable()
    yield
    gc.unfreeze()
    gc.enable()


async def test_a_download_that_is_broken_off_frees_its_body(server, monkeypatch, no_collections):
    response = respond(bytes(20_000_000), "text/csv")

    async def large(call):
        return response

    monkeypatch.setitem(api.ROUTES, "/api/large", large)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.url.rpartition(":")[2])
    writer.write(b"GET /api/large HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert b"200" in await reader.readline()
    writer.transport.abort()
    await eventually(lambda: not response.body)


@pytest.mark.parametrize("broken", [False, True])
async def test_a_finished_race_leaves_memory_without_a_collection(club, no_collections, broken):
    ada = await club.connect("Ada")
    code = await club.race(ada)
    await ada.play(code, ["d", "d"])
    assert await ada.refused("move", race=code, seq=2, moves=["r"]) == "illegal_move"
    await ada.ok("resign", race=code)
    if broken:
        linger = struct.pack("ii", 1, 0)
        ada.socket.transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_LINGER, linger)
        ada.socket.transport.abort()
    await ada.close()
    await eventually(lambda: not len(club.server.site.rooms))


async def test_cycles_are_collected_once_there_are_many(monkeypatch, no_collections):
    class Knot:
        def __init__(self):
            self.itself = self

    monkeypatch.setattr(garbage, "LOOK_EVERY_S", 0.001)
    collecting = asyncio.create_task(garbage.collect_garbage(()))
    await asyncio.sleep(0)
    knot = weakref.ref(Knot())
    await asyncio.sleep(0.05)
    assert knot() is not None
    for _ in range(garbage.SPARE_OBJECTS + 10_000):
        Knot()
    await eventually(lambda: knot() is None)
    collecting.cancel()

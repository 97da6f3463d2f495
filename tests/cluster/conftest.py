import asyncio
from contextlib import AsyncExitStack

import pytest

from tests.cluster.site import two_servers
from tests.support.postgres import PASSWORD
from tests.support.watching import eventually
from tests.support.wire import Wire


@pytest.fixture(scope="module")
def shared_cluster(postgres):
    with two_servers(postgres) as cluster:
        yield cluster


@pytest.fixture
async def connect():
    async with AsyncExitStack() as stack:

        async def connect(server, name=None, **hello):
            wire = await Wire.open(server.ws_url, name, **hello)
            stack.push_async_callback(wire.close)
            return wire

        yield connect


@pytest.fixture
async def cluster(shared_cluster, connect):
    """Both servers run, and have caught up with whatever the last test did to the clock."""
    servers = shared_cluster.east, shared_cluster.west
    shared_cluster.relay.drops_hints = False
    now = await shared_cluster.now()
    for server in servers:
        if server.process.poll() is not None:
            await asyncio.to_thread(server.start)
        wire = await connect(server, "Timekeeper")

        async def has_caught_up(wire=wire):
            return (await wire.ok("ping"))["now"] >= now

        await eventually(has_caught_up)
    yield shared_cluster
    for server in servers:
        assert "Traceback" not in server.log
        assert PASSWORD not in server.log + server.banner


@pytest.fixture
async def ann(cluster, connect):
    return await connect(cluster.east, "Ann")


@pytest.fixture
async def bob(cluster, connect):
    return await connect(cluster.west, "Bob")

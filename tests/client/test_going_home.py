"""In a cluster, the client changes over to its race's server, and its program cannot tell."""

import asyncio
from http import HTTPStatus

import pytest
from websockets.asyncio.server import serve

from soliracer_client import connect, connection, requests
from tests.client.relay import relay_to
from tests.support.watching import eventually
from tests.support.wire import WAIT_S


@pytest.fixture
async def relay(server):
    async with relay_to(server.ws_url) as relay:
        relay.on_frame = lambda frame: [frame | {"clustered": True}] if "token" in frame else None
        yield relay


def asked(relay, type):
    return [request for request in relay.requests if request["type"] == type]


def paths(relay):
    return sorted(socket.request.path for socket in relay.listener.connections)


async def arrival(client, race):
    def is_there():
        socket = client._connection._socket
        return socket and socket.request.path == f"/ws?race={race.race}"

    await eventually(is_there)


async def test_one_server_is_never_left(relay):
    relay.on_frame = lambda frame: None
    async with connect(relay.url, name="Ada") as client:
        await client.board(await client.start(await client.create("klondike", countdown_s=0)))
    assert relay.connections == 1


async def test_a_program_that_never_pauses_gets_there_and_asks_nothing_twice(relay, caplog):
    async with connect(relay.url, name="Ada") as client:
        race = await client.create("klondike", countdown_s=0)
        arriving = asyncio.create_task(arrival(client, race))
        while not arriving.done():
            await client.ready(race)
        await arriving
        board = await client.board(await client.start(race))
        assert (await client.move(board, "d")).seq == 1
    ids = [request["id"] for request in asked(relay, "ready")]
    assert len(ids) == len(set(ids))
    assert relay.connections == 2
    assert "Reconnecting" not in caplog.text


@pytest.mark.parametrize("overlap_s", [0, 3600])
async def test_the_old_socket_stays_a_while_so_that_nobody_is_seen_to_be_away(
    relay, monkeypatch, overlap_s
):
    monkeypatch.setattr(connection, "OVERLAP_S", overlap_s)
    async with connect(relay.url, name="Ada") as client:
        race = await client.create("klondike")
        await arrival(client, race)
        await client.request(requests.Ping())
        expected = ["/ws"] * bool(overlap_s) + [f"/ws?race={race.race}"]
        await eventually(lambda: paths(relay) == expected)
    await eventually(lambda: not paths(relay))


async def test_it_turns_to_a_newer_race_on_the_way(relay, monkeypatch):
    dial, may_dial = connection.dial, asyncio.Event()

    async def slowly(*arguments):
        await may_dial.wait()
        return await dial(*arguments)

    async with connect(relay.url, name="Ada") as client:
        monkeypatch.setattr(connection, "dial", slowly)
        await client.leave(await client.create("klondike"))
        race = await client.create("klondike")
        may_dial.set()
        await arrival(client, race)


async def test_it_does_not_bring_along_every_race_that_it_has_played(relay):
    async with connect(relay.url, name="Ada") as client:
        played = []
        for _ in range(4):
            played.append(race := await client.create("klondike", countdown_s=0))
            relay.requests.clear()
            await arrival(client, race)
            await client.resign(await client.start(race))
            await client.race(race, until=lambda race: race.state == "finished")
        assert [each["race"] for each in asked(relay, "join")] == [played[2].race, played[3].race]
        assert (await client.race(played[0])).state == "finished"


@pytest.mark.parametrize("status", [HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE])
async def test_a_link_works_although_its_races_server_is_broken_or_full(relay, status):
    def refuse_at_home(socket, request):
        return socket.respond(status, "") if "race=" in request.path else None

    async with serve(relay._handle, "127.0.0.1", 0, process_request=refuse_at_home) as proxy:
        link = f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}/r/BCDFGH"
        async with connect(link, name="Ada") as client:
            assert client.welcome.name == "Ada"


NO_DATABASE = {
    "type": "error",
    "code": "unavailable",
    "reason": "database_unavailable",
    "message": "No database.",
    "details": {},
    "retry_after_ms": 10,
}


@pytest.mark.parametrize("is_back", [False, True])
async def test_it_leaves_a_server_that_alone_has_lost_the_database(relay, monkeypatch, is_back):
    """The clock would run meanwhile. After an outage of the whole site, it stays at home."""
    monkeypatch.setattr(connection, "CUT_OFF_S", 0)

    def refuse(request):
        has_ended = asked(relay, "hello") if is_back else asked(relay, "join")
        return None if has_ended else NO_DATABASE

    async with connect(relay.url, name="Ada", patience_s=WAIT_S) as client:
        race = await client.create("klondike", countdown_s=0)
        await arrival(client, race)
        board = await client.board(await client.start(race))
        relay.requests.clear()
        relay.on_request = lambda request: None if request["type"] == "hello" else refuse(request)
        assert (await client.move(board, "d")).seq == 1
        await client._connection._changing
        path = client._connection._socket.request.path
    assert path == (f"/ws?race={race.race}" if is_back else "/ws")

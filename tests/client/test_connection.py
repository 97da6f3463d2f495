"""What the client does when the network or the server misbehaves."""

import asyncio
import socket
from http import HTTPStatus

import pytest
from websockets.asyncio.server import serve

from soliracer_client import Board, ClientError, Race, connect, play, requests
from soliracer_client.following import MAX_UNREAD_EVENTS
from tests.client.relay import HangUp, relay_to
from tests.support.vectors import WINS

WIN = WINS["klondike"]


@pytest.fixture
async def relay(server):
    async with relay_to(server.ws_url) as relay:
        yield relay


def losing(relay, wanted):
    """Lose the first frame from the server that is `wanted`, and the connection with it."""
    lost = []

    def on_frame(frame):
        if wanted(frame) and not lost:
            lost.append(frame)
            raise HangUp

    relay.on_frame = on_frame
    return lost


async def test_a_game_is_won_although_replies_keep_getting_lost(relay):
    lost = set()

    def on_frame(frame):
        if "id" in frame and frame.get("seq", 1) % 40 == 0 and frame["seq"] not in lost:
            lost.add(frame["seq"])
            raise HangUp

    relay.on_frame = on_frame
    async with connect(relay.url, name="Ada") as client:
        player = client.welcome.player
        race = await client.create(
            "klondike", seed=WIN["seed"], options=WIN["options"], mode="open"
        )
        board = await play(client, race, lambda board: WIN["moves"][board.seq])
        assert (board.status, board.seq) == ("won", len(WIN["moves"]))
        assert client.welcome.player == player
    assert relay.connections == len(lost) + 1 > 2


async def test_a_create_whose_reply_is_lost_makes_one_race(relay):
    lost = losing(relay, lambda frame: frame["type"] == "race")
    async with connect(relay.url, name="Ada") as client:
        race = await client.create()
        history = await client.request(requests.GetHistory())
    assert [summary.race for summary in history.races] == [race.race] == [lost[0]["race"]]


async def test_a_reconnection_follows_races_again_and_enters_no_spectator(relay, server):
    async with connect(server.url, name="Host") as host, connect(relay.url, name="Ada") as ada:
        played, watched = await host.create(countdown_s=0), await host.create(countdown_s=0)
        await ada.join(played)
        await ada.watch(watched)
        hosted = await ada.create(play=False)
        await relay.hang_up()
        await host.start(played)
        await host.start(watched)

        assert (await ada.board(played)).status == "playing"
        race = await ada.race(watched, until=lambda race: race.state == "running")
        assert race.player_count == 1
        assert (await host.watch(hosted)).player_count == 0


async def test_a_player_who_was_removed_during_an_outage_is_told(relay, server):
    async with connect(server.url, name="Host") as host, connect(relay.url, name="Ada") as ada:
        race = await ada.join(await host.create())
        lost = losing(relay, lambda frame: frame.get("removed"))
        await host.request(requests.Kick(race=race.race, player=ada.welcome.player))
        with pytest.raises(ClientError, match="kicked"):
            await ada.board(race)
        assert lost


async def test_unavailable_and_rate_limited_are_waited_out_with_one_key(relay):
    codes = ["unavailable", "rate_limited"]
    async with connect(relay.url, name="Ada") as client:
        relay.on_request = lambda _: (
            codes and {"type": "error", "code": codes.pop(), "message": "", "retry_after_ms": 10}
        )
        assert (await client.create()).state == "waiting"
    keys = [request["key"] for request in relay.requests if request["type"] == "create"]
    assert keys == keys[:1] * 3


@pytest.mark.slow
async def test_a_refusal_that_lasts_is_raised_when_patience_runs_out(relay):
    refusal = {"type": "error", "code": "rate_limited", "message": "Slow.", "retry_after_ms": 9999}
    refusal |= {"reason": "too_many_requests", "details": {}}
    async with connect(relay.url, name="Ada", patience_s=2) as client:
        relay.on_request = lambda _: refusal
        with pytest.raises(ClientError, match=r"^Slow\. Gave up after 2 s\.$") as caught:
            await client.create()
    assert caught.value.code == "rate_limited"
    assert len(relay.requests) == 2


@pytest.mark.slow
async def test_a_server_that_welcomes_and_hangs_up_is_backed_off_from_and_given_up_on(relay):
    def on_request(request):
        if request["type"] != "hello":
            raise HangUp

    async with connect(relay.url, name="Ada", patience_s=2) as client:
        race = await client.create()
        relay.on_request = on_request
        await relay.hang_up()
        with pytest.raises(ClientError, match=r"Gave up on the server at .* after 2 s") as caught:
            await client.board(race)
        assert caught.value.code == "unavailable"
        with pytest.raises(ClientError, match="Gave up"):
            await client.create()
    assert 2 <= relay.connections <= 7


async def test_a_full_server_is_asked_again():
    asked = []

    def refuse(connection, _):
        asked.append(connection)
        return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "full")

    async with serve(None, "127.0.0.1", 0, process_request=refuse) as full:
        url = f"127.0.0.1:{full.sockets[0].getsockname()[1]}"
        with pytest.raises(ClientError, match=r"Gave up .* HTTP 503"):
            async with connect(url, name="Ada", patience_s=1):
                pass
    assert len(asked) > 1


async def test_an_absent_server_is_an_error_at_once():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(
            ClientError, match=r"^Cannot reach a server at .*: connection refused\.$"
        ):
            async with connect(f"127.0.0.1:{unheard.getsockname()[1]}", name="Ada"):
                pass


async def test_the_systems_proxy_is_not_used_for_this_machine(server, relay, monkeypatch):
    for name in ("http_proxy", "https_proxy", "ws_proxy"):
        monkeypatch.setenv(name, f"http://{relay.url}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    async with connect(server.url, name="Ada") as client:
        race = await client.start(await client.create(countdown_s=0))
        await client.resign(race)
        await client.race(race, until=lambda race: race.state == "finished")
        assert (await client.record(race)).player_count == 1


async def test_what_a_newer_server_adds_is_ignored(relay):
    relay.on_frame = lambda frame: [{"type": "fireworks"}, [], {**frame, "mood": "fine"}]
    async with connect(relay.url, name="Ada") as client:
        await client.start(await client.create(mode="open"))
        async for event in client.events():
            if isinstance(event, Board):
                break
        relay.on_request = lambda _: {"type": "error", "code": "too_tall", "message": "Duck."}
        with pytest.raises(ClientError, match="Duck") as caught:
            await client.create()
    assert caught.value.code == "too_tall"


async def test_unread_events_are_bounded_and_the_newest_of_each_kind_is_kept(relay):
    def flood(frame):
        if frame["type"] == "board":
            event = {"type": "standings", "race": frame["race"], "hidden": False, "standings": []}
            event["host_online"] = False
            return [frame, *({**event, "player_count": count} for count in range(2000))]
        return [] if frame["type"] == "standings" else None

    relay.on_frame = flood
    async with connect(relay.url, name="Ada") as client:
        race = await client.start(await client.create(mode="open"))
        await client.race(race, until=lambda race: race.player_count == 1999)
        events = []
        async for event in client.events():
            events.append(event)
            if not isinstance(event, Board | Race) and event.player_count == 1999:
                break
    assert len(events) <= MAX_UNREAD_EVENTS
    assert any(isinstance(event, Board) for event in events)


async def test_a_board_that_was_overtaken_is_ignored(relay):
    boards = []

    def echo_the_first_board(frame):
        if frame["type"] == "board":
            boards.append(frame)
            return [frame, boards[0]]
        return None

    relay.on_frame = echo_the_first_board
    async with connect(relay.url, name="Ada") as client:
        race = await client.start(await client.create(mode="open"))
        await client.move(await client.board(race), "d")
        await client.request(requests.Ping())
        assert (await client.board(race)).seq == 1


async def test_a_request_that_would_close_the_socket_is_refused_unsent(relay):
    async with connect(relay.url, name="Ada") as client:
        with pytest.raises(ClientError, match="at most 65,536 bytes"):
            await client.create(seed="x" * 70_000)
        await client.request(requests.Ping())
    assert relay.connections == 1


async def test_closing_wakes_whoever_waits(server):
    async with connect(server.url, name="Ada") as client:
        waiting = asyncio.create_task(client.board(await client.create()))
    with pytest.raises(ClientError, match="has been closed"):
        await waiting

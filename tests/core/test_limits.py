"""The limits of docs/limits.md. One that is slow to reach is lowered for its test."""

import asyncio
import json
import socket
import time

import pytest
from websockets import InvalidStatus

from soliracer_client.protocol.replies import Ok
from soliracer_client.protocol.requests import Unwatch
from soliracer_server.core import limits
from soliracer_server.core.limits import Rate
from soliracer_server.net.session import Handlers
from tests.support.racing import MOVES, finished_race, started_race
from tests.support.watching import eventually, metric, metric_reaches
from tests.support.wire import Wire, get_json

ONCE_A_MINUTE = 1 / 60


async def players(server, count):
    return await asyncio.gather(*(Wire.open(server.ws_url, f"P{n}") for n in range(count)))


async def handshake_status(server, **options):
    try:
        await (await Wire.open(server.ws_url, **options)).close()
    except InvalidStatus as refusal:
        return refusal.response.status_code
    return 101


async def test_a_frame_of_64_kib_is_served_and_a_longer_one_closes_the_connection(server):
    ada = await Wire.open(server.ws_url, "Ada")
    await ada.socket.send('{"type":"ping","id":-1}'.ljust(65_536))
    assert (await ada.reply_to(-1))["type"] == "pong"
    await ada.socket.send('{"type":"ping"}'.ljust(65_537))
    await ada.socket.wait_closed()
    assert ada.socket.close_code == 1009


async def test_nesting_past_the_limit_is_refused_and_brackets_in_text_do_not_count(server):
    ada = await Wire.open(server.ws_url, "Ada")
    await ada.ok("ping", extra=json.loads("[" * 15 + "]" * 15), text='\\"[{' * 99)
    assert await ada.refused("ping", extra=json.loads("[" * 16 + "]" * 16)) == "bad_message"
    await ada.socket.send('{"type":"ping","extra":' + "[" * 65_000)
    assert "nested at most 16" in (await ada.event("error"))["message"]
    await ada.ok("ping")


async def test_a_connection_that_says_no_hello_is_closed_however_much_else_it_says(serve):
    server = await serve(HELLO_S=1)
    silent, chatty = await Wire.open(server.ws_url), await Wire.open(server.ws_url)
    ada = await Wire.open(server.ws_url, "Ada")
    for _ in range(1000):
        await chatty.send("ping")
    for wire in (silent, chatty):
        await wire.socket.wait_closed()
    assert silent.socket.close_code == 1008
    await ada.ok("ping")


@pytest.mark.parametrize("replays", [1, 10], ids=["then falls silent", "while it asks for more"])
async def test_a_reader_that_stalls_short_of_the_buffer_is_dropped_in_time(serve, replays):
    server = await serve(STALL_S=0.2)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", int(server.url.rpartition(":")[2])))
    ada = await Wire.open(server.ws_url, "Ada", sock=narrow)
    [peer] = server.site.peers
    served = peer.socket.transport.get_extra_info("socket")
    served.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    code = (await ada.ok("create", game="triple-left", grade="easy", countdown_s=0))["race"]
    await ada.ok("start", race=code)
    await ada.ok("resign", race=code)
    ada.socket.transport.pause_reading()
    for _ in range(replays):
        await ada.send("replay", race=code)
    await metric_reaches(server, "connections", 0)
    assert await metric(server, "stalled_readers_total") == 1
    ada.socket.transport.abort()


async def test_moves_that_come_too_fast_are_delayed_and_never_refused(serve):
    [ada] = await players(await serve(MOVES_PER_PLAYER=Rate(per_s=40, burst=5)), 1)
    code = await started_race(ada)
    began = time.monotonic()
    assert (await ada.play(code, MOVES[:25]))["seq"] == 25
    assert time.monotonic() - began > 0.49


async def test_a_batch_goes_at_once_and_counts_its_moves_on_all_the_players_connections(serve):
    server = await serve(MOVES_PER_PLAYER=Rate(ONCE_A_MINUTE, burst=5))
    ada, bo = await players(server, 2)
    code = (await ada.ok("create", game="forty-thieves-3", seed="s47", countdown_s=0))["race"]
    await bo.ok("join", race=code)
    await ada.ok("start", race=code)
    await ada.play(code, ["d"])
    batch = ["t5-t1", "t1-t5"] * 100
    assert (await ada.ok("move", race=code, seq=1, moves=batch))["seq"] == 201
    again = await Wire.open(server.ws_url, token=ada.token)
    await again.send("move", race=code, seq=201, moves=["d"])
    await bo.play(code, ["d"] * 5)
    assert (await ada.ok("resign", race=code))["seq"] == 201


@pytest.mark.slow
@pytest.mark.parametrize("budget", ["WORK_MS_PER_PLAYER", "PEAK_WORK_MS", "WORK_MS_PER_ADDRESS"])
async def test_one_who_has_spent_their_share_waits_and_nobody_else_does(serve, budget):
    server = await serve(**{budget: Rate(ONCE_A_MINUTE, burst=100)})
    begun, handlers = [], server.site.get(Handlers).plain

    async def costly(site, peer, request):
        begun.append(peer)
        await asyncio.sleep(0.05)
        until = time.thread_time() + 0.1
        while len(begun) <= limits.REQUESTS_AT_ONCE and time.thread_time() < until:
            pass
        return Ok()

    handlers[Unwatch] = costly
    [ada] = await players(server, 1)
    wires = [await Wire.open(server.ws_url, token=ada.token) for _ in range(10)]
    for wire in wires:
        await wire.send("unwatch", race="A")
    await eventually(lambda: begun and not any(peer.busy for peer in begun))
    elsewhere = {"X-Forwarded-For": "203.0.113.7"} if "ADDRESS" in budget else {}
    await (await Wire.open(server.ws_url, "Bo", additional_headers=elsewhere)).ok("history")
    assert len(begun) <= limits.REQUESTS_AT_ONCE


async def test_large_frames_are_charged_though_they_are_refused(serve):
    ada, bo = await players(await serve(WORK_MS_PER_PLAYER=Rate(ONCE_A_MINUTE, burst=20)), 2)
    sent = [await ada.send("no_such_request", text="x" * 60_000) for _ in range(5)]
    await ada.reply_to(sent[2])
    for _ in range(5):
        await bo.ok("ping")
    assert sum('"error"' in frame for frame in ada.frames) == 3


async def test_other_requests_that_come_too_fast_are_refused_but_moves_go_on(serve):
    ada, bo = await players(await serve(OTHER_REQUESTS=Rate(ONCE_A_MINUTE, burst=3)), 2)
    code = await started_race(ada)
    refusal = await ada.ask("ping")
    assert refusal["code"] == "rate_limited"
    assert 0 < refusal["retry_after_ms"] <= 60_000
    await ada.play(code, MOVES[:3])
    await bo.ok("ping")


async def test_an_attempt_has_a_last_move_after_which_it_can_still_resign(serve):
    [ada] = await players(await serve(MOVES_PER_ATTEMPT=5), 1)
    code = await started_race(ada)
    await ada.play(code, MOVES[:5])
    assert await ada.refused("move", race=code, seq=5, moves=MOVES[5:6]) == "not_allowed"
    assert await ada.refused("move", race=code, seq=5, moves=["u"] * 201) == "bad_message"
    assert (await ada.ok("resign", race=code))["seq"] == 5


@pytest.mark.parametrize("mode", ["live", "open"])
async def test_a_full_race_takes_spectators_and_its_own_players_back(serve, mode):
    host, *others = await players(await serve(**{f"PLAYERS_PER_{mode.upper()}_RACE": 3}), 6)
    code = (await host.ok("create", mode=mode))["race"]
    replies = await asyncio.gather(*(wire.ask("join", race=code) for wire in others))
    assert sorted(reply.get("code", "") for reply in replies) == ["", "", "full", "full", "full"]
    await host.ok("join", race=code)
    for wire in others:
        assert (await wire.ok("watch", race=code))["player_count"] == 3


async def test_a_player_hosts_only_so_many_unfinished_races(serve):
    [ada] = await players(await serve(RACES_PER_PLAYER=2), 1)
    first = await ada.ok("create")
    await ada.ok("create", mode="open", key="second")
    assert await ada.refused("create") == "full"
    await ada.ok("create", key="second")
    await ada.ok("leave", race=first["race"])
    await ada.ok("create")


async def test_a_connection_follows_only_so_many_races(serve):
    ada, bo = await players(await serve(RACES_PER_CONNECTION=2), 2)
    first, _, third = [(await wire.ok("create"))["race"] for wire in (ada, ada, bo)]
    for request in ("watch", "join", "create"):
        assert await ada.refused(request, race=third) == "full"
    await ada.ok("unwatch", race=first)
    assert (await ada.ok("watch", race=third))["player_count"] == 1


async def test_leagues_for_a_player_and_members_for_a_league(serve):
    ada, bo, cy = await players(await serve(LEAGUES_PER_PLAYER=1, MEMBERS_PER_LEAGUE=2), 3)
    league = await ada.ok("create_league", name="Office", game="klondike")
    invitation = {"league": league["league"], "link": league["invite_link"]}
    assert await ada.refused("create_league", name="Another") == "full"
    await bo.ok("join_league", **invitation)
    assert await cy.refused("join_league", **invitation) == "full"
    await bo.ok("leave_league", league=league["league"])
    await cy.ok("create_league", name="Club", game="klondike")
    assert await cy.refused("join_league", **invitation) == "full"


async def test_house_bots_for_a_race_a_host_and_the_site(serve):
    server = await serve(HOUSE_BOTS_PER_RACE=2, HOUSE_BOTS_PER_HOST=3, HOUSE_BOTS=2)
    ada, bo = await players(server, 2)
    for host, room, whose in ((ada, 2, "A race"), (ada, 1, "One host")):
        code = (await host.ok("create"))["race"]
        for _ in range(room):
            await host.ok("add_bot", race=code)
        refusal = await host.ask("add_bot", race=code)
        assert refusal["code"] == "full"
        assert refusal["message"].startswith(whose)
    # Bots that wait in a lobby take nothing from the site.
    second = (await bo.ok("create"))["race"]
    for _ in range(2):
        await bo.ok("add_bot", race=second)
    await ada.ok("start", race=code)
    assert await bo.refused("start", race=second) == "full"


async def test_names_have_a_longest_length(server):
    ada = await Wire.open(server.ws_url, "é" * 32)
    assert await ada.refused("rename", name="é" * 33) == "bad_message"
    await ada.ok("create_league", name="é" * 60, game="klondike")
    assert await ada.refused("create_league", name="é" * 61) == "bad_message"


async def test_lists_and_records_come_in_pages(serve):
    server = await serve(LISTED_RACES=2, RECORD_PAGE_ROWS=1)
    ada, bo = await players(server, 2)
    for _ in range(3):
        await ada.ok("create", listed=True)
    assert len((await bo.ok("races"))["races"]) == 2
    record = await get_json(f"{server.url}/api/races/{await finished_race(ada, bo)}/record")
    assert (len(record["players"]), record["next_page"]) == (1, 2)


async def test_an_idle_race_can_be_ended_and_an_idle_lobby_expires(serve):
    now = 1_800_000_000_000
    [ada] = await players(await serve(clock=lambda: now), 1)
    lobby, code = (await ada.ok("create"))["race"], await started_race(ada)
    now += limits.IDLE_S * 1000 - 1
    assert (await ada.ask("end", race=code))["retry_after_ms"] == 1
    now += 1
    assert (await ada.ok("end", race=code))["ended_by"] == "host"
    now += (limits.LOBBY_S - limits.IDLE_S) * 1000
    await ada.event("race", race=lobby, ended_by="expiry")

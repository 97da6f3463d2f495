"""Every request gets an answer, on a connection that is kept."""

import asyncio
import json
import re
import time
from email.utils import parsedate_to_datetime
from socket import AF_INET, AF_INET6
from unittest.mock import patch

import pytest
from websockets import InvalidStatus

from soliracer_server.core import limits
from soliracer_server.net.addresses import network_host
from soliracer_server.net.listener import Listener
from soliracer_server.results import records
from tests.support.racing import finished_race
from tests.support.watching import eventually, metric
from tests.support.wire import Wire, http_get

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"


class Hold:
    """In the place of a slow read."""

    def __init__(self):
        self.calls, self.released = 0, asyncio.Event()

    async def __call__(self, *_):
        self.calls += 1
        await self.released.wait()
        return b"{}"


async def line_to(server):
    return await asyncio.open_connection("127.0.0.1", server.url.rpartition(":")[2])


async def status_from(reader):
    head = await reader.readuntil(b"\r\n\r\n")
    if length := re.search(rb"content-length: (\d+)", head, re.IGNORECASE):
        await reader.readexactly(int(length[1]))
    return int(head.split()[1])


async def test_one_connection_serves_many_requests_with_bodies_or_without(server):
    reader, writer = await line_to(server)
    body = b" HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{}"
    for request, status in ((HEALTH, 200), (b"POST /" + body, 405), (b"GET /" + body, 200)) * 2:
        writer.write(request)
        assert await status_from(reader) == status
    writer.close()


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (HEALTH.replace(b"healthz", "r/é".encode()), 400),
        (b"hello\r\n\r\n", 400),
        (HEALTH.replace(b"healthz", b"ws"), 426),
        (HEALTH.replace(b"Host", b"Connection: upgrade\r\nUpgrade: websocket\r\nHost"), 400),
        (HEALTH.replace(b"Host", b"Connection: upgrade\r\nUpgrade: h2c\r\nHost"), 200),
    ],
)
async def test_an_odd_request_is_answered_and_is_no_fault(server, caplog, sent, status):
    reader, writer = await line_to(server)
    writer.write(sent)
    assert await status_from(reader) == status
    writer.close()
    assert await metric(server, "faults_total") == 0
    assert [record for record in caplog.records if record.levelname != "INFO"] == []


async def test_a_request_that_never_ends_is_dropped(server, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_S", 0.1)
    reader, writer = await line_to(server)
    writer.write(HEALTH[:-2])
    assert await reader.read() == b""
    writer.close()


async def test_a_malformed_body_after_the_answer_closes_the_connection(server, caplog):
    reader, writer = await line_to(server)
    writer.write(HEALTH.replace(b"Host", b"Transfer-Encoding: chunked\r\nHost"))
    assert await status_from(reader) == 200
    writer.write(b"no length\r\n")
    assert await reader.read() == b""
    writer.close()
    assert [record for record in caplog.records if record.levelname != "INFO"] == []


async def test_answers_are_dated(server):
    for path in ("/", "/healthz", "/api/games", "/nothing", "/ws"):
        _, headers, _ = await http_get(server.url + path)
        [date] = headers.get_all("Date")
        assert abs(parsedate_to_datetime(date).timestamp() - time.time()) < 60
    with pytest.raises(InvalidStatus) as refusal:
        await Wire.open(server.ws_url, origin="https://elsewhere.example")
    assert "Date" in refusal.value.response.headers


@pytest.mark.parametrize(
    "header", ["X-Forwarded-For", "Forwarded", "X-Real-IP", "X-Forwarded-Host"]
)
async def test_metrics_are_refused_through_a_proxy(server, header):
    status, _, body = await http_get(f"{server.url}/metrics", {header: "203.0.113.7"})
    assert (status, json.loads(body)["reason"]) == (403, "metrics_private")


async def test_a_message_may_come_in_fragments(server):
    ada = await Wire.open(server.ws_url, "Ada")
    await ada.socket.send(['{"type":', '"ping",', '"id":-1}'])
    assert (await ada.reply_to(-1))["type"] == "pong"


async def test_a_port_that_the_system_closes_is_opened_again(server):
    listener = server.site.get(Listener)
    listener._server.close()
    await eventually(lambda: listener._server.is_serving())
    assert (await http_get(f"{server.url}/healthz"))[0] == 200


async def test_a_record_is_built_once_for_all_who_ask_and_again_after_a_rename(server, monkeypatch):
    built, build = [], records._record_json
    monkeypatch.setattr(records, "_record_json", lambda *args: built.append(args) or build(*args))
    ada = await Wire.open(server.ws_url, "Ada")
    url = f"{server.url}/api/races/{await finished_race(ada)}/record"
    answers = await asyncio.gather(*(http_get(url) for _ in range(4)))
    assert (len({body for _, _, body in answers}), len(built)) == (1, 1)
    await ada.ok("rename", name="Ada L.")
    assert json.loads((await http_get(url))[2])["players"][0]["name"] == "Ada L."


async def test_a_download_whose_client_has_gone_is_not_built(server, monkeypatch):
    monkeypatch.setattr(records.Records, "page", hold := Hold())
    path = f"/api/races/{await finished_race(await Wire.open(server.ws_url, 'Ada'))}/record"
    held = asyncio.create_task(http_get(server.url + path))
    await eventually(lambda: hold.calls == 1)
    connections = server.site.get(Listener).connections
    _, writer = await line_to(server)
    writer.write(HEALTH.replace(b"/healthz", path.encode()))
    await eventually(lambda: sum(len(each.answering) for each in connections) == 2)
    writer.close()
    await eventually(lambda: any(each.transport.is_closing() for each in connections))
    hold.released.set()
    await held
    await eventually(lambda: not connections)
    assert hold.calls == 1


@pytest.mark.parametrize(("host", "family"), [("0.0.0.0", AF_INET), ("::", AF_INET6)])
def test_an_invitation_has_an_address_of_the_kind_that_is_listened_on(host, family):
    with patch("socket.socket") as opening:
        network_host(host)
    assert opening.call_args.args[0] == family


async def test_bulk_reads_queue_and_hold_up_nothing_else(club):
    ada, bo = await club.players("Ada", "Bo")
    code = await club.lobby(ada, bo)
    queue = club.server.site.bulk_requests
    async with queue.turn("one"), queue.turn("another"):
        history = await bo.send("history")
        await (await club.again(ada)).ok("start", race=code)
        await bo.event("board", race=code)
        assert not any('"races"' in frame for frame in bo.frames)
    assert len((await bo.reply_to(history))["races"]) == 1

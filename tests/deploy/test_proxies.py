"""Real servers behind the committed proxy configurations."""

import asyncio
import json
import math
import re
from contextlib import AsyncExitStack

import pytest
from websockets import InvalidStatus

from soliracer_client import connect, play
from soliracer_engine import deal, verify_record
from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from tests.cluster.site import SEED, WIN, started_together
from tests.deploy.proxies import PROXIES, proxy_for
from tests.support.process import ServerProcess
from tests.support.watching import eventually
from tests.support.wire import Wire, http_get

pytestmark = pytest.mark.parametrize("name", PROXIES)

METRICS_SPELLINGS = ("/metrics", "/metrics?a=b", "/%6Detrics", "//metrics", "/a/../metrics")


async def test_the_proxy_hides_metrics_and_tells_the_server_who_is_calling(name, tmp_path):
    settings = Settings(db=tmp_path / "site.db", port=0, leagues=())
    async with running(settings) as server, proxy_for(name, tmp_path, server) as proxy:
        status, page = await proxy.get("/")
        assert (status, b"<html" in page) == (200, True)
        assert (await http_get(f"{server.url}/metrics"))[0] == 200
        for path in METRICS_SPELLINGS:
            assert (await proxy.get(path))[0] == 404, path

        browser = await Wire.open(
            proxy.ws_url,
            "Ann",
            ssl=proxy.tls,
            origin=proxy.url,
            local_addr=("127.0.0.2", 0),
            additional_headers={"X-Forwarded-For": "127.0.0.3"},
        )
        assert [peer.address for peer in server.site.peers] == ["127.0.0.2"]
        await browser.close()
        with pytest.raises(InvalidStatus, match="403"):
            await Wire.open(proxy.ws_url, ssl=proxy.tls, origin="https://elsewhere.example")


async def test_the_page_is_served_while_no_server_is_healthy(name, server, tmp_path):
    async with proxy_for(name, tmp_path, server) as proxy:
        server.site.commits.failed_at = math.inf
        if name == "caddy":
            await eventually(
                lambda: "status code out of tolerances" in (tmp_path / "log").read_text()
            )
        assert (await proxy.get("/"))[0] == 200
        assert json.loads((await proxy.get("/healthz"))[1])["status"] == "unavailable"
        assert (await proxy.get("/metrics"))[0] == 404
        await (await Wire.open(proxy.ws_url, "Ann", ssl=proxy.tls, origin=proxy.url)).close()


async def connections_to(server):
    _, _, metrics = await http_get(f"{server.url}/metrics")
    return int(re.search(rb"^soliracer_connections (\d+)", metrics, re.MULTILINE)[1])


def score_after(moves):
    position = deal("klondike", SEED)
    for move in moves:
        position = position.play(move)
    return position.view.score


async def test_a_race_on_two_servers_outlives_one_of_them(name, postgres, tmp_path, monkeypatch):
    games = {f"Player {n}": WIN[: len(WIN) - 8 * n] for n in range(6)}
    db, boards_seen = postgres.new_database(), {player: [] for player in games}
    async with AsyncExitStack() as stack:
        servers = [ServerProcess(db) for _ in range(2)]
        doomed, survivor = stack.enter_context(started_together(*servers))
        proxy = await stack.enter_async_context(proxy_for(name, tmp_path, *servers))
        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.certificate))
        clients = [await stack.enter_async_context(connect(proxy.url, name=p)) for p in games]
        assert await connections_to(doomed) > 0 < await connections_to(survivor)

        def strategy_of(player):
            async def choose(board):
                boards_seen[player].append(board.seq)
                # While the others' moves are on their way.
                if board.seq == 40 and doomed.process.poll() is None:
                    assert all(len(seen) < len(games[p]) for p, seen in boards_seen.items())
                    doomed.kill()
                return games[player][board.seq] if board.seq < len(games[player]) else None

            return choose

        race = await clients[0].create("klondike", seed=SEED, countdown_s=1)
        for client in clients:
            await client.join(race)
        await clients[0].start(race)
        await asyncio.gather(*(play(c, race, strategy_of(c.welcome.name)) for c in clients))

        assert await connections_to(survivor) == len(games)
        expected = [
            (rank, player, score_after(moves), len(moves), "resigned" if rank > 1 else "won")
            for rank, (player, moves) in enumerate(games.items(), start=1)
        ]
        for client in clients:
            final = await client.race(race, until=lambda race: race.state == "finished")
            rows = [(r.rank, r.name, r.score, r.moves, r.status) for r in final.standings]
            assert rows == expected
        record = await clients[-1].record(race)
        assert "Traceback" not in survivor.log

    assert verify_record(record, commitment=race.commitment).missing_players == 0
    assert {row.name: row.moves for row in record.players} == games
    assert all(seen == list(range(len(seen))) for seen in boards_seen.values())

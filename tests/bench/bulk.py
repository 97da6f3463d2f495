"""What the page reads in bulk, and an erase among 100,000 players, beside urgent requests."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from tests.support.process import SOLIRACER

from .games import played
from .players import for_each, paced, racers
from .seeding import Entry, resume, seeding

URGENT_MS = 250


async def urgent_requests(bench, server):
    """The slowest of a hello, a create, a start and a resignation, and how late a race is due."""
    slowest_s = 0

    async def timed(kind, **fields):
        nonlocal slowest_s
        began = time.perf_counter()
        reply = await line.ask(kind, **fields)
        slowest_s = max(slowest_s, time.perf_counter() - began)
        return reply

    line, finished = await bench.connect(server.port), asyncio.Event()
    await timed("hello", protocol=1, name="Urgent")
    for time_limit_s in (60, 1):
        race = (await timed("create", countdown_s=0, time_limit_s=time_limit_s))["race"]
        closes_at = (await timed("start", race=race))["closes_at"]
        if time_limit_s == 60:
            await timed("resign", race=race)
    line.on_event = lambda frame: b'"ended_by":"clock"' in frame and finished.set()
    await finished.wait()
    return slowest_s * 1000, max(time.time() * 1000 - closes_at, 0)


async def run(bench):
    size, rounds = bench.size((1, 3), (100, 1))
    path, game = bench.folder / "site.db", played(1)
    async with seeding(path) as seeder:
        ids = seeder.players(100_000 // size)
        readers, seq = ids[: 500 // size], min(150, len(game.moves) - 1)
        large = seeder.race(game, [Entry(each, seq) for each in ids[: 1000 // size]])
        charted = seeder.race(game, [Entry(each, seq, playing=True) for each in ids[-12:]])
        for _ in range(50):
            seeder.race(game, [Entry(each, 1, logged=False) for each in readers[:200]])
    server = bench.server(path)
    lines = await for_each(partial(resume, bench, server, race=charted, request="watch"), readers)
    for _ in range(50):
        await lines[0].ask("create", mode="open", listed=True, play=False)

    async def ask_every_2_s(line, kind, fields, stop):
        while not stop.is_set():
            await line.ask(kind, **fields)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 2)

    def asking(count, kind, **fields):
        return lambda stop: [ask_every_2_s(line, kind, fields, stop) for line in lines[:count]]

    def downloads(stop):
        return [download(server.port, f"/api/races/{large}/record") for _ in range(100 // size)]

    for name, load in {
        "500 ask for a chart": asking(500, "progress", race=charted, limit=12),
        "100 download a record": downloads,
        "200 ask for their history": asking(200, "history", limit=50),
        "200 ask for the listed races": asking(200, "races"),
    }.items():
        stop = asyncio.Event()
        loading = asyncio.gather(*load(stop))
        waits = [await urgent_requests(bench, server) for _ in range(rounds)]
        stop.set()
        await loading
        bench.report(
            f"{name}: slowest other request", max(ms for ms, _ in waits), "ms", at_most=URGENT_MS
        )
        bench.report(
            "  a due race finishes late by", max(ms for _, ms in waits), "ms", at_most=URGENT_MS
        )

    async def erase():
        command = (*SOLIRACER, "players", "erase", ids[len(ids) // 2], "--yes", "--db", path)
        process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.DEVNULL)
        assert await process.wait() == 0

    players = await racers(bench, [server.port], 8, moves_each=bench.size(400, 2000))
    slowest_ms = max(await paced(players, 0.1, erase))
    bench.report("slowest reply during an erase", slowest_ms, "ms", at_most=100)


async def download(port, path):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    headers = "Host: localhost\r\nAccept-Encoding: gzip\r\nConnection: close"
    writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    assert (await reader.read()).startswith(b"HTTP/1.1 200")
    writer.close()

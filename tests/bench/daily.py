"""A daily with 100,000 entries: its table, its close and its exports, while others race."""

import asyncio
import gzip
import random
import sqlite3
import time
from contextlib import closing
from functools import partial
from statistics import median

import msgspec

from soliracer_engine import Record, verify_record
from soliracer_server.leagues.league_file import PublicLeague

from .games import played
from .harness import get, memory_kib, percentile
from .players import for_each, paced, racers
from .seeding import Entry, now_ms, resume, seeding, token_of

DAY = "2026-01-15"
RACERS, RACERS_INTERVAL_S = 40, 0.1
HELD_UP_MS = 50


async def seed(path, size):
    """The best hundredth have their moves stored, and so has the fiftieth that still plays."""
    game, rng = played(1), random.Random(0)
    whole = len(game.moves)
    async with seeding(path) as seeder:
        league = PublicLeague(id=game.game).row(now=0)
        seeder.add("leagues", [league])
        ids = seeder.players(size)
        entries = []
        for number, player in enumerate(ids):
            best, playing = number % 100 == 0, number >= size - size // 50
            seq = whole if best else rng.randint(1, whole // 2)
            playing &= not best
            entries.append(Entry(player, seq, playing, rng.randint(500, 1500), best or playing))
        race = seeder.race(game, entries, mode="open", league=league.id, day=DAY)
    return league.id, race, ids, [entry.player for entry in entries if entry.playing]


def bring_the_close_forward(path, race, closes_at):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "UPDATE races SET revision = revision + 1, closes_at = ?2, due_at = ?2 WHERE code = ?1",
            (race, closes_at),
        )
        db.execute(
            """UPDATE attempts SET ends_at = ?2, revision = 1 + revision
            WHERE race = ?1 AND status = 'playing'""",
            (race, closes_at),
        )


async def run(bench):
    size, pages, lull_s = bench.size((100_000, 300, 3), (400, 3, 0.3))
    path = bench.folder / "site.db"
    league, race, ids, playing = await seed(path, size)
    server = bench.server(path)
    others = await racers(bench, [server.port], bench.size(RACERS, 8), bench.size(1000, 300))
    reader = await bench.connect(server.port)
    await reader.ask("hello", protocol=1, token=token_of(ids[size // 2 + 1]))
    rng, bodies = random.Random(0), {}

    async def while_others_race(what, action, at_most=HELD_UP_MS):
        took_ms = None

        async def timed():
            nonlocal took_ms
            began = time.perf_counter()
            await action()
            took_ms = (time.perf_counter() - began) * 1000
            # What it leaves behind is freed after the answer.
            await asyncio.sleep(0.3)

        waits_ms = await paced(others, RACERS_INTERVAL_S, timed)
        bench.report(what, took_ms, "ms")
        bench.report("  slowest move meanwhile", max(waits_ms), "ms", at_most=at_most)

    async def page():
        began = time.perf_counter()
        table = await reader.ask("table", race=race, offset=rng.randrange(size - 50))
        assert (len(table["standings"]), table["player_count"]) == (50, size)
        assert table["own"]["rank"] > 1
        return (time.perf_counter() - began) * 1000

    async def download(route):
        bodies[route.rpartition("/")[2]] = await get(server, route)

    await while_others_race("doing nothing", partial(asyncio.sleep, lull_s), at_most=None)
    empty_kib = memory_kib(server)
    await while_others_race("the first page, with the daily not in memory", page)
    bench.report("memory for the daily", (memory_kib(server) - empty_kib) / 1024, "MiB")
    pages_ms = [await page() for _ in range(pages)]
    bench.report("a page with your own rank, median", median(pages_ms), "ms")
    bench.report("a page with your own rank, p99", percentile(pages_ms, 0.99), "ms", at_most=20)

    followers = await for_each(partial(resume, bench, server, race=race), playing[::2])
    told = asyncio.Queue()
    for line in followers:
        line.on_event = lambda frame: b'"finished"' in frame[:300] and told.put_nowait(None)
    closes_at = now_ms() + 1000
    bring_the_close_forward(path, race, closes_at)
    await asyncio.sleep((closes_at - now_ms()) / 1000 - 0.1)

    async def close():
        for _ in followers:
            await told.get()

    await while_others_race(f"the close, until {len(followers):,} players know of it", close)
    for what, route in {
        "a page of the record": f"/api/races/{race}/record",
        "the whole table as CSV": f"/api/races/{race}/table.csv",
        "the whole table as JSON": f"/api/races/{race}/table.json",
        "the season as CSV": f"/api/leagues/{league}/season.csv?month={DAY[:7]}",
    }.items():
        await while_others_race(what, partial(download, route))

    # Only now, or the load's own pause would be taken for the server's.
    bodies = {name: gzip.decompress(bodies[name]) for name in ("record", "table.csv", "table.json")}
    record = msgspec.json.decode(bodies["record"], type=Record)
    assert len(record.players) == min(size, 1000)
    if not bench.toy:
        verify_record(record)
    assert bodies["table.csv"].count(b"\n") == size + 1
    assert len(msgspec.json.decode(bodies["table.json"])["standings"]) == size
    bench.report("size of the record's page", len(bodies["record"]) / 2**20, "MiB")

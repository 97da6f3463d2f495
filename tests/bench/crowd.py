"""A crowd of lean players in races of eight, in mid-game, each moving every 2 s."""

import asyncio
import random
import signal
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

from .games import played
from .harness import cpu_s, memory_kib, percentile
from .players import DEALS, RACE_SIZE, Player, echoers, for_each, paced, script
from .seeding import Entry, resume, seeding

PLAYERS = 12_000
MOVES_TO_SPARE = 40
COLLECTING = (sys.executable, Path(__file__).with_name("collecting.py"))


async def run(bench, most=PLAYERS):
    count, rounds = bench.size((most, 3), (16, 1))
    interval_s, turn_s = bench.size((2, 12), (0.1, 0.3))
    rng, seats = random.Random(0), []
    async with seeding(bench.folder / "site.db") as seeder:
        ids = seeder.players(count)
        for table, start in enumerate(range(0, count, RACE_SIZE)):
            game = played(table % DEALS)
            entries = [
                Entry(player, rng.randint(1, len(game.moves) - MOVES_TO_SPARE), playing=True)
                for player in ids[start : start + RACE_SIZE]
            ]
            race = seeder.race(game, entries)
            seats += [(race, game, entry) for entry in entries]

    async def sit(seat):
        race, game, entry = seat
        return Player(
            await resume(bench, server, entry.player, race, lean=True),
            script(race, game, entry.seq),
        )

    server, echo = bench.server(program=COLLECTING), bench.echo()
    empty_kib, began = memory_kib(server), time.perf_counter()
    players = await for_each(sit, seats)
    resumed_s = time.perf_counter() - began
    # A quarter as many at four times the pace, which spares the load its limit of open files.
    echoing = await echoers(bench, echo.port, count // 4)

    turn = partial(paced, interval_s=interval_s, during=partial(asyncio.sleep, turn_s))
    waits_ms, echo_waits_ms, used_s = [], [], 0
    sent = -sum(player.line.bytes_received for player in players)
    for _ in range(rounds):
        before = cpu_s(server.process.pid)
        waits_ms += await turn(players)
        used_s += cpu_s(server.process.pid) - before
        echo_waits_ms += await paced(echoing, interval_s / 4, partial(asyncio.sleep, turn_s / 3))

    bench.report("players", count)
    bench.report("p99 reply", percentile(waits_ms, 0.99), "ms", at_most=50)
    bench.report("  the echo's", percentile(echo_waits_ms, 0.99), "ms")
    bench.report("median reply", median(waits_ms), "ms")
    bench.report("slowest reply", max(waits_ms), "ms", at_most=100)
    grown_kib = memory_kib(server) - empty_kib
    bench.report("memory for a player", grown_kib / count, "KiB", at_most=21)
    bench.report("  with the empty server's shared out", memory_kib(server) / count, "KiB")
    bench.report("CPU for a move, with its standings", used_s / len(waits_ms) * 1e6, "µs")
    sent += sum(player.line.bytes_received for player in players)
    bench.report(
        "output for a move, with its standings", sent / len(waits_ms) / 1024, "KiB", at_most=0.6
    )
    bench.report("share of one core", used_s / (rounds * turn_s) * 100, "%")
    bench.report("time for all to connect and resume, from a cold start", resumed_s, "s")

    async def collection(kind):
        server.process.send_signal(kind)
        await asyncio.sleep(interval_s)

    paused_ms = max(await turn(players, during=partial(collection, signal.SIGUSR1)))
    bench.report("slowest reply during a garbage collection", paused_ms, "ms", at_most=100)
    paused_ms = max(await turn(players, during=partial(collection, signal.SIGUSR2)))
    bench.report("  during one of all objects, which only a leak sets off", paused_ms, "ms")

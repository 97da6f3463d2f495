"""Ten times the history in the database, and races that finish."""

import asyncio
import random
import time
from statistics import median

from .games import played
from .harness import memory_kib, metric
from .moves import Plan, ratios
from .players import DEALS, RACE_SIZE, Player, flat_out, for_each, script, start_race
from .seeding import Entry, seeding

SAME = 1.15
"""As near to 1 as two runs of one thing come."""


async def seed(path, race_count):
    rng, moves = random.Random(0), 0
    async with seeding(path) as seeder:
        ids = seeder.players(race_count * RACE_SIZE)
        for number in range(race_count):
            game = played(number % DEALS)
            seeder.race(game, [Entry(each, len(game.moves)) for each in rng.sample(ids, RACE_SIZE)])
            moves += RACE_SIZE * len(game.moves)
    return moves


def start_up_s(server):
    server.stop()
    began = time.perf_counter()
    server.start()
    return time.perf_counter() - began


async def finish_races(bench, server, tables):
    """Each table plays a little and resigns, and then hangs up."""

    async def finish(number):
        lines = [await bench.connect(server.port) for _ in range(RACE_SIZE)]
        for line in lines:
            await line.ask("hello", protocol=1, name="Passer-by")
        game = played(number % DEALS)
        game = game._replace(moves=game.moves[:10], status="playing")
        requests = list(script(await start_race(lines, game), game))
        await asyncio.gather(*(flat_out([Player(line, requests)], len(requests)) for line in lines))
        for line in lines:
            line.close()

    await for_each(finish, range(tables))
    await asyncio.sleep(bench.size(2, 0.5))


async def run(bench):
    race_count, servers = bench.size(400, 2), []
    for times in (1, 10):
        path = bench.folder / f"{times}.db"
        bench.report(f"moves in history × {times}", await seed(path, race_count * times))
        servers.append(bench.server(path))
    bench.report("  its size", path.stat().st_size / 2**20, "MiB")
    small, large = servers

    starts = [(start_up_s(small), start_up_s(large)) for _ in range(bench.size(7, 1))]
    bench.report("start-up", median(ten for _, ten in starts), "s")
    bench.report("start-up, × 10 to × 1", median(b / a for a, b in starts), "×", at_most=SAME)

    plan = Plan.of(bench, rounds=9)
    one, ten = await plan.by_turns(*[await plan.racers(bench, [server]) for server in servers])
    bench.report("CPU for a move, × 10 to × 1", median(ratios(ten, one)), "×", at_most=SAME)
    bench.report("memory", memory_kib(large) / 1024, "MiB")
    bench.report("memory, × 10 to × 1", memory_kib(large) / memory_kib(small), "×", at_most=SAME)

    bench.hang_up()
    tables, after_kib = bench.size(50, 1), []
    for _ in range(bench.size(4, 1)):
        await finish_races(bench, large, tables)
        after_kib.append(memory_kib(large))
    held = int(await metric(large, "races_in_memory"))
    bench.report(f"races in memory after {tables * len(after_kib)} have finished", held, at_most=0)
    growth = after_kib[-1] / after_kib[0]
    bench.report(f"memory then, to that after the first {tables}", growth, "×", at_most=SAME)

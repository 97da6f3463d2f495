"""One server and several on PostgreSQL. Every race has players on every server."""

import asyncio
from functools import partial
from statistics import median

from tests.support.postgres import Postgres, find_binaries

from .harness import cpu_s, percentile
from .moves import Plan, median_cpu_us, ratios
from .players import paced, racers

SERVERS, DATABASE = slice(None, -1), slice(-1, None)
PARTS = (("server", SERVERS), ("database", DATABASE))
STEP_BYTES = "SELECT pg_total_relation_size('steps') / count(*) FROM steps"


async def flat_out(bench, name, servers, postmaster):
    plan = Plan.of(bench, rounds=7)
    load = await plan.racers(bench, servers)
    load.pids.append(postmaster)
    ours, echo = await plan.by_turns(load, await plan.echoers(bench))
    bench.report(f"{name}, flat out: moves a second", median(turn.per_s for turn in ours))
    for part, processes in PARTS:
        bench.report(f"  {part} CPU for a move", median_cpu_us(ours, processes), "µs")
        bench.report("    to the echo's", median(ratios(ours, echo, processes)), "×")


async def at_a_pace(bench, name, servers, postmaster):
    count, interval_s, turn_s = bench.size((2000, 2, 12), (8, 0.1, 0.3))
    players = await racers(
        bench, [server.port for server in servers], count, moves_each=1, lean=True
    )
    pids = [*(server.process.pid for server in servers), postmaster]
    before = [cpu_s(pid) for pid in pids]
    waits_ms = await paced(players, interval_s, partial(asyncio.sleep, turn_s))
    used_s = [cpu_s(pid) - earlier for pid, earlier in zip(pids, before, strict=True)]
    what = f"{name}, {count:,} players moving every {interval_s} s: p99 reply"
    bench.report(what, percentile(waits_ms, 0.99), "ms")
    used_us = [sum(used_s[processes]) / len(waits_ms) * 1e6 for _, processes in PARTS]
    for (part, _), each in zip(PARTS, used_us, strict=True):
        bench.report(f"  {part} CPU for a move", each, "µs")
    return used_us


async def run(bench):
    if (binaries := find_binaries()) is None:
        print("  PostgreSQL is not installed, so this is left out.")
        return
    postgres = bench.stack.enter_context(Postgres(binaries, durable_in=bench.folder.parent))
    assert postgres.sql(postgres.url("postgres"), "SHOW fsync") == "on"
    postmaster = int((postgres.folder / "data" / "postmaster.pid").read_text().split()[0])
    used_us = {}
    for measure, counts in ((flat_out, (1, 2)), (at_a_pace, (1, 2, 4))):
        for count in counts:
            url = postgres.new_database()
            servers = [bench.server(url) for _ in range(count)]
            name = f"{count} server{'s' * (count > 1)}"
            used_us[count] = await measure(bench, name, servers, postmaster)
            if (measure, count) == (flat_out, 1):
                bench.report("  stored for a move", float(postgres.sql(url, STEP_BYTES)), "bytes")
            bench.hang_up()
            for server in servers:
                await asyncio.to_thread(server.stop)

    for (part, _), one, four in zip(PARTS, used_us[1], used_us[4], strict=True):
        bench.report(f"{part} CPU for a move, 4 servers to 1", four / max(one, 1), "×", at_most=1.3)

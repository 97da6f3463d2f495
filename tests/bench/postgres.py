"""One and two servers on PostgreSQL. With two, every race has players on both."""

from statistics import median

from tests.support.postgres import Postgres, find_binaries

from .moves import Plan, median_cpu_us, ratios

SERVERS, DATABASE = slice(None, -1), slice(-1, None)


async def run(bench):
    if (binaries := find_binaries()) is None:
        print("  PostgreSQL is not installed, so this is left out.")
        return
    postgres = bench.stack.enter_context(Postgres(binaries, durable=True))
    postmaster = int((postgres.folder / "data" / "postmaster.pid").read_text().split()[0])
    plan = Plan.of(bench, rounds=9)
    echoers = await plan.echoers(bench)
    for count, name in ((1, "one server"), (2, "two servers")):
        url = postgres.new_database()
        assert postgres.sql(url, "SHOW fsync") == "on"
        servers = [bench.server(url) for _ in range(count)]
        load = await plan.racers(bench, servers)
        load.pids.append(postmaster)
        ours, echo = await plan.by_turns(load, echoers)
        bench.report(f"{name}: moves a second", median(turn.per_s for turn in ours))
        for whose, processes in (("server", SERVERS), ("database", DATABASE)):
            bench.report(f"{name}: {whose} CPU for a move", median_cpu_us(ours, processes), "µs")
            bench.report("  to the echo's", median(ratios(ours, echo, processes)), "×")
        for server in servers:
            server.stop()

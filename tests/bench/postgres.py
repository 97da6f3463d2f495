"""One server on PostgreSQL, and four: behind the shipped Caddyfile, and with every race spread."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial
from statistics import median
from typing import NamedTuple

from tests.deploy.proxies import proxy_for
from tests.support.postgres import Postgres, find_binaries

from .games import played
from .harness import cpu_s, percentile
from .moves import Load, Plan, median_cpu_us, ratios
from .players import DEALS, RACE_SIZE, TIME_LIMIT_S, Player, for_each, paced, racers, script

SERVERS, DATABASE = slice(None, -1), slice(-1, None)
PARTS = (("servers'", SERVERS), ("database's", DATABASE))
STEP_BYTES = "SELECT pg_total_relation_size('steps') / count(*) FROM steps"
# For every server to have heard of the others, and to have stored who is online.
SETTLING_S = 5


class Site(NamedTuple):
    postgres: Postgres
    url: str
    servers: list

    @classmethod
    def start(cls, bench, binaries, servers):
        postgres = bench.stack.enter_context(Postgres(binaries, durable_in=bench.folder.parent))
        url = postgres.new_database()
        assert postgres.sql(url, "SHOW fsync") == "on"
        return cls(postgres, url, [bench.server(url) for _ in range(servers)])

    @property
    def pids(self):
        postmaster = (self.postgres.folder / "data" / "postmaster.pid").read_text().split()[0]
        return [*(server.process.pid for server in self.servers), int(postmaster)]


async def at_home(bench, proxy, count):
    """Races of eight whose players came by the race's link."""
    tls = proxy.tls

    async def hello(path, **who):
        line = await bench.connect(proxy.port, path=path, tls=tls)
        return line, await line.ask("hello", protocol=1, lean=True, lean_boards=True, **who)

    async def table(number):
        game = played(number % DEALS)
        terms = {"game": game.game, "seed": game.seed, "time_limit_s": TIME_LIMIT_S}
        first, host = await hello("/ws", name="Host")
        race = (await first.ask("create", countdown_s=0, **terms))["race"]
        first.close()
        lines = []
        for who in [{"token": host["token"]}, *[{"name": "Guest"}] * (RACE_SIZE - 1)]:
            line, _ = await hello(f"/ws?race={race}", **who)
            await line.ask("join", race=race)
            lines.append(line)
        await lines[0].ask("start", race=race)
        return [Player(line, script(race, game)) for line in lines]

    return [each for seated in await for_each(table, range(count // RACE_SIZE)) for each in seated]


async def paced_turn(load, interval_s, turn_s):
    """The servers' and the database's CPU for a move, in µs, and the p99 reply."""
    before = [cpu_s(pid) for pid in load.pids]
    waits_ms = await paced(load.players, interval_s, partial(asyncio.sleep, turn_s))
    used_s = [cpu_s(pid) - earlier for pid, earlier in zip(load.pids, before, strict=True)]
    used_us = [sum(used_s[processes]) / len(waits_ms) * 1e6 for _, processes in PARTS]
    return *used_us, percentile(waits_ms, 0.99)


def report_paced(bench, name, turns):
    *used_us, p99_ms = map(median, zip(*turns, strict=True))
    bench.report(f"{name}: p99 reply", p99_ms, "ms")
    for (part, _), each in zip(PARTS, used_us, strict=True):
        bench.report(f"  {part} CPU for a move", each, "µs")


async def at_a_pace(bench, one, four):
    count, interval_s, turn_s, rounds = bench.size((2000, 2, 8, 3), (8, 0.1, 0.3, 1))
    turn = partial(paced_turn, interval_s=interval_s, turn_s=turn_s)
    bench.report(f"lean players, each moving every {interval_s} s", count)
    async with AsyncExitStack() as stack:
        loads = []
        for site in (one, four):
            (folder := bench.folder / f"proxy-{len(site.servers)}").mkdir()
            proxy = await stack.enter_async_context(proxy_for("caddy", folder, *site.servers))
            loads.append(Load(await at_home(bench, proxy, count), site.pids))
        await asyncio.sleep(bench.size(SETTLING_S, 0))
        pairs = [[await turn(load) for load in loads] for _ in range(rounds)]
        bench.hang_up()
    for name, turns in zip(("1 server", "4 servers"), zip(*pairs, strict=True), strict=True):
        report_paced(bench, name, turns)
    for index, (part, _) in enumerate(PARTS):
        ratio = median(many[index] / max(alone[index], 1) for alone, many in pairs)
        bench.report(f"{part} CPU for a move, 4 servers to 1", ratio, "×", at_most=1.15)

    players = await racers(bench, [each.port for each in four.servers], count, 1, lean=True)
    await asyncio.sleep(bench.size(SETTLING_S, 0))
    report_paced(
        bench, "4 servers that all hold every race", [await turn(Load(players, four.pids))]
    )
    bench.hang_up()


async def flat_out(bench, site):
    plan = Plan.of(bench, rounds=5)
    load = Load((await plan.racers(bench, site.servers)).players, site.pids)
    ours, echo = await plan.by_turns(load, await plan.echoers(bench))
    bench.report("1 server, flat out: moves a second", median(turn.per_s for turn in ours))
    for part, processes in PARTS:
        bench.report(f"  {part} CPU for a move", median_cpu_us(ours, processes), "µs")
        bench.report("    to the echo's", median(ratios(ours, echo, processes)), "×")
    bench.report("  stored for a move", float(site.postgres.sql(site.url, STEP_BYTES)), "bytes")


async def run(bench):
    if (binaries := find_binaries()) is None:
        print("  PostgreSQL is not installed, so this is left out.")
        return
    one, four = Site.start(bench, binaries, 1), Site.start(bench, binaries, 4)
    await at_a_pace(bench, one, four)
    await flat_out(bench, one)

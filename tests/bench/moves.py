"""The CPU of a move, to an echo's: 200 players in races of eight, flat out, by turns with it."""

import asyncio
import sys
import time
from statistics import median
from typing import NamedTuple

from .harness import cpu_s, metric
from .players import echoers, flat_out, racers

STANDINGS_DUE_S = 0.4
TO_THE_ECHO = {"lean": 1.5, "plain": 1.9}
_WITHOUT_THE_CORE = """import sys
sys.modules["soliracer_engine.core._native"] = None
from soliracer_server.__main__ import main
main()"""
UNCOMPILED = (sys.executable, "-c", _WITHOUT_THE_CORE)


class Load(NamedTuple):
    players: list
    pids: list[int]
    """The processes whose CPU is counted."""


class Turn(NamedTuple):
    cpu_us: list[float]
    """For one move, in each process."""
    per_s: float


class Plan(NamedTuple):
    players: int
    rounds: int
    moves: int
    """In one turn."""

    @classmethod
    def of(cls, bench, rounds):
        return bench.size(cls(200, rounds, 10_000), cls(8, 1, 1000))

    async def racers(self, bench, servers, resign=True, lean=False):
        # Half as much again, since some players get ahead.
        moves_each = 1.5 * self.rounds * self.moves / self.players
        ports = [server.port for server in servers]
        players = await racers(bench, ports, self.players, moves_each, resign, lean)
        return Load(players, [server.process.pid for server in servers])

    async def echoers(self, bench):
        echo = bench.echo()
        return Load(await echoers(bench, echo.port, self.players), [echo.pid])

    async def by_turns(self, *loads):
        """Each load's turns, which alternate so that the machine's drift hits all alike."""
        rounds = [[await self._turn(load) for load in loads] for _ in range(self.rounds)]
        return zip(*rounds, strict=True)

    async def _turn(self, load):
        before, began = [cpu_s(pid) for pid in load.pids], time.perf_counter()
        await flat_out(load.players, self.moves)
        took_s = time.perf_counter() - began
        await asyncio.sleep(STANDINGS_DUE_S)
        used = [cpu_s(pid) - earlier for pid, earlier in zip(load.pids, before, strict=True)]
        return Turn([seconds / self.moves * 1e6 for seconds in used], self.moves / took_s)


def ratios(turns, yardsticks, processes=slice(None)):
    return [
        sum(turn.cpu_us[processes]) / max(sum(yardstick.cpu_us), 1)
        for turn, yardstick in zip(turns, yardsticks, strict=True)
    ]


def median_cpu_us(turns, processes=slice(None)):
    return median(sum(turn.cpu_us[processes]) for turn in turns)


async def run(bench, beside=None):
    """`beside` is the command of another checkout's server, which takes its turns too."""
    plan = Plan.of(bench, rounds=15)

    async def load(name, lean=False, resign=False, **options):
        servers[name] = bench.server(bench.folder / f"{len(servers)}.db", **options)
        return await plan.racers(bench, [servers[name]], resign, lean)

    servers, loads = {}, {"echo": await plan.echoers(bench)}
    for name, options in {
        "lean": {"lean": True},
        "plain": {},
        "lean, with the resignations that end lost games": {"lean": True, "resign": True},
        "lean, without the compiled core": {"lean": True, "program": UNCOMPILED},
        "plain, without the compiled core": {"program": UNCOMPILED},
        **({"plain, on the other checkout": {"program": beside}} if beside else {}),
    }.items():
        loads[name] = await load(name, **options)
    turns = dict(zip(loads, await plan.by_turns(*loads.values()), strict=True))
    echo = turns.pop("echo")
    for name, each in turns.items():
        to_echo = ratios(each, echo)
        bench.report(name, median(to_echo), "×", at_most=TO_THE_ECHO.get(name))
        if name in TO_THE_ECHO:
            bench.report("  in the best round", min(to_echo), "×")
            bench.report("  in the worst round", max(to_echo), "×")
        bench.report("  CPU for a move", median_cpu_us(each), "µs")
    ours, server = turns["lean"], servers["lean"]
    bench.report("CPU for an echo", median_cpu_us(echo), "µs")
    bench.report("lean moves a second", median(turn.per_s for turn in ours))
    commits = await metric(server, "commit_seconds_count")
    bench.report("moves in a commit", await metric(server, "moves_total") / commits)
    commit_s = await metric(server, "commit_seconds_sum") / commits
    bench.report("time of a commit", commit_s * 1000, "ms")

"""The CPU of a move: 200 players in races of eight, flat out, by turns with the echo."""

import asyncio
import time
from statistics import median
from typing import NamedTuple

from .harness import cpu_s, metric
from .players import echoers, flat_out, racers

STANDINGS_DUE_S = 0.3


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

    async def racers(self, bench, servers, resign=True):
        # Half as much again, since some players get ahead.
        moves_each = 1.5 * self.rounds * self.moves / self.players
        ports = [server.port for server in servers]
        players = await racers(bench, ports, self.players, moves_each, resign)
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


async def run(bench):
    plan, server = Plan.of(bench, rounds=25), bench.server()
    ours, echo, whole = await plan.by_turns(
        await plan.racers(bench, [server], resign=False),
        await plan.echoers(bench),
        await plan.racers(bench, [bench.server(bench.folder / "whole.db")]),
    )
    each = ratios(ours, echo)
    bench.report("CPU for a move, to the echo's", median(each), "×", at_most=2.0)
    bench.report("  in the best round", min(each), "×")
    bench.report("  in the worst round", max(each), "×")
    bench.report("  with the resignations that end lost games", median(ratios(whole, echo)), "×")
    bench.report("CPU for a move", median_cpu_us(ours), "µs")
    bench.report("CPU for an echo", median_cpu_us(echo), "µs")
    bench.report("moves a second", median(turn.per_s for turn in ours))
    commits = await metric(server, "commit_seconds_count")
    bench.report("moves in a commit", await metric(server, "moves_total") / commits)
    commit_s = await metric(server, "commit_seconds_sum") / commits
    bench.report("time of a commit", commit_s * 1000, "ms")

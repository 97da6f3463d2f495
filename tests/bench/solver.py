"""How many deals the solver settles in 2 s of CPU time each, and its time to Freecell Solver's.

`python -m tests.bench.solver [--full] [--python] [GAME ...]` runs it alone.
"""

import argparse
import resource
import shutil
import subprocess
import sys
import time
from functools import reduce

from soliracer_engine import Position, deal, solver

from .harness import Bench

SECONDS = 2
RIVAL = "freecell-solver-range-parallel-solve"
# The percentage to win, or None where every deal must be decided; then the quick and full counts.
TARGETS = {
    "freecell": (99.5, 1000, 1000),
    "golf": (None, 50, 500),
    "tripeaks": (None, 50, 500),
    "pyramid": (None, 50, 500),
    "spider-1": (95, 20, 200),
    "spider-2": (60, 20, 200),
    "spider-4": (20, 20, 200),
    "yukon": (70, 40, 200),
    "forty-thieves-3": (66, 40, 200),
}


async def run(bench):
    measure(bench, TARGETS, full=False)


def measure(bench, games, full):
    for game in games:
        target, quick_count, full_count = TARGETS.get(game, (0, 20, 200))
        numbers = range(1, bench.size(full_count if full else quick_count, 1) + 1)
        # Weights are fitted on seeds that begin with `fit-`.
        seeds = [str(n) if game == "freecell" else f"bench-{n}" for n in numbers]
        solutions, times = zip(*(attempt(game, seed) for seed in seeds), strict=True)
        won = 100 * sum(solution.won for solution in solutions) / len(seeds)
        lost = 100 * sum(solution.unwinnable for solution in solutions) / len(seeds)
        bench.report(f"{game}: won, of {len(seeds):,} deals", won, "%", at_least=target or None)
        decided = round(won + lost, 6)
        bench.report("  won or proved unwinnable", decided, "%", at_least=None if target else 100)
        bench.report("  the slowest deal", max(times), "s")
        if game == "freecell":
            compare_freecell(bench, len(seeds), sum(times))


def attempt(game, seed):
    """The solution, and the CPU time of the deal, the search and the engine's check of the line."""
    began = time.process_time()
    start = deal(game, seed)
    solution = solver.solve(start, lambda: time.process_time() - began < SECONDS)
    spent = time.process_time() - began
    assert (reduce(Position.play, solution.moves, start).status == "won") == solution.won
    return solution, spent


def compare_freecell(bench, count, ours_s):
    bench.report("  wins in number 11982", int(attempt("freecell", "11982")[0].won), at_most=0)
    bench.report("  CPU time for all", ours_s, "s")
    if not shutil.which(RIVAL):
        print(f"  {RIVAL} is not installed, so there is no time to compare")
        return
    before = children_cpu_s()
    subprocess.run([RIVAL, "1", *[str(count)] * 2, "-l", "as"], check=True, capture_output=True)
    theirs_s = children_cpu_s() - before
    bench.report("  Freecell Solver's", theirs_s, "s")
    bench.report("  ours, to Freecell Solver's", ours_s / max(theirs_s, 1e-3), "×", at_most=5)


def children_cpu_s():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.bench.solver", description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--full", action="store_true", help="about 12 minutes, and not 2")
    parser.add_argument("--python", action="store_true", help="without the compiled search")
    flags = parser.parse_args()
    solver.COMPILED &= not flags.python
    alone = Bench(None, None, toy=False)
    measure(alone, flags.games or TARGETS, flags.full)
    sys.exit(bool(alone.missed))

"""How often the solver wins: `python -m tests.engine.measure_solver GAME [DEALS [SECONDS]]`."""

import argparse
import time
from itertools import islice
from statistics import mean, median

from soliracer_engine import deal, solver
from soliracer_engine.solver.tunings import best_tuning, plain_tuning
from soliracer_seeds.book import series
from tests.engine.boards import after


def attempt(start, seconds, tunings):
    """The position that the best line reaches, and the CPU time and the work that it took."""
    began, work = time.process_time(), 0

    def keep_going():
        nonlocal work
        work += 1
        return time.process_time() - began < seconds

    solution = solver.solve_by(tunings, start, keep_going)
    spent = time.process_time() - began
    return after(start, solution.moves), spent, work


def main():
    parser = argparse.ArgumentParser(description="How often the solver wins.")
    parser.add_argument("game")
    parser.add_argument("deals", nargs="?", type=int, default=100)
    parser.add_argument("seconds", nargs="?", type=float, default=2)
    parser.add_argument("--python", action="store_true", help="without the compiled search")
    parser.add_argument("--plain", action="store_true", help="without the fitted weights")
    flags = parser.parse_args()
    solver.COMPILED &= not flags.python
    tunings = plain_tuning if flags.plain else best_tuning
    results = [
        attempt(deal(flags.game, seed), flags.seconds, tunings)
        for seed in islice(series(flags.game), flags.deals)
    ]
    ends, times, works = zip(*results, strict=True)
    wins = [spent for end, spent, _ in results if end.status == "won"]
    print(f"{flags.game}: won {len(wins)} of {flags.deals} in {flags.seconds} s of CPU a deal")
    print(f"{'compiled' if solver.COMPILED else 'Python'}, {sum(works) / sum(times):.0f} units/s")
    print(f"mean score {mean(end.view.score for end in ends):.1f}")
    if wins:
        print(f"median time to a win {median(wins):.2f} s")
        print(f"won in half the time {sum(spent <= flags.seconds / 2 for spent in wins)}")


if __name__ == "__main__":
    main()

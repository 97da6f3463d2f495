"""How often the solver wins: `python -m tests.engine.measure_solver GAME [DEALS [SECONDS]]`."""

import sys
import time
from itertools import islice
from statistics import mean, median

from soliracer_engine import deal, solve
from soliracer_seeds.book import series
from tests.engine.boards import after


def attempt(game, seed, seconds):
    """The position that the best line reaches, and the CPU time that it took."""
    start, began = deal(game, seed), time.process_time()
    solution = solve(start, lambda: time.process_time() - began < seconds)
    spent = time.process_time() - began
    return after(start, solution.moves), spent


def main(game, deals=100, seconds=2):
    results = [attempt(game, seed, float(seconds)) for seed in islice(series(game), int(deals))]
    wins = [spent for end, spent in results if end.status == "won"]
    print(f"{game}: won {len(wins)} of {deals} in {seconds} s of CPU a deal")
    print(f"mean score {mean(end.view.score for end, _ in results):.1f}")
    if wins:
        print(f"median time to a win {median(wins):.2f} s")
        print(f"won in half the time {sum(spent <= float(seconds) / 2 for spent in wins)}")


if __name__ == "__main__":
    main(*sys.argv[1:])

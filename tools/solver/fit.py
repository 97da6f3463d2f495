"""Fits one of the solver's tunings, and rewrites it in `solver/tunings.json`.

    python -m tools.solver.fit GAME [--seconds N] [--work N] [--rate R] [--seed N]

An evolution strategy: each deal is searched with the weights nudged at random, in opposite pairs,
and the weights move towards the nudges that did better. It moves only those that are not 0, so set
one to 1 to try it. It needs the compiled core, and numpy.
"""

import argparse
import json
import time
from collections.abc import Iterator
from itertools import count
from math import log

import numpy as np
from numpy.typing import NDArray

from soliracer_engine import GAMES, Position, deal
from soliracer_engine.solver import widen
from soliracer_engine.solver.beam import BOARDS_PER_CALL
from soliracer_engine.solver.compiled import CompiledSearch
from soliracer_engine.solver.tunings import FITTED, tuning_name, tuning_named
from soliracer_engine.solver.weights import STAGES, Prices, Tuning, Weights

Vector = NDArray[np.float64]
"""The prices, then their drifts."""

MOST_PAIRS = 4
SIZE = len(Prices().flat())
NUDGE = 0.3
"""As a share of the tableau's `loose`, for a weight that applies once to a card."""

# Roughly how many times a weight applies to a card, where that is not once.
TIMES = (
    dict.fromkeys(("buries_lower", "buries_sooner", "built_over_lower", "very_low"), 2.5)
    | dict.fromkeys(("low", "first_low", "height", "over_hidden", "over_lowest"), 6)
    | dict.fromkeys(("wait", "early", "unneeded", "no_builder", "no_base"), 30)
    | dict.fromkeys(("first_due", "delays", "built_delays"), 40)
    | {"jam": 20, "worst_jam": 4}
)


def directions(weights: Vector) -> Iterator[Vector]:
    names = (Weights._fields * 3 + ("crowding",) * SIZE)[:SIZE]
    size = NUDGE * weights[names.index("loose")]
    for index in np.flatnonzero(weights):
        nudge = np.zeros(2 * SIZE)
        nudge[index] = size / TIMES.get(names[index % SIZE], 1)
        if index >= SIZE:
            # A drift leaves a stage in mid-game as it is.
            nudge[index - SIZE] = -nudge[index] * STAGES * 2 / 3
            nudge /= 5
        yield nudge


def with_weights(tuning: Tuning, weights: Vector) -> Tuning:
    numbers = [round(weight) for weight in weights]
    prices, drift = Prices.from_flat(numbers[:SIZE]), Prices.from_flat(numbers[SIZE:])
    return tuning._replace(prices=prices, drift=tuning.drift and drift)


def reward(start: Position, tuning: Tuning, work: int) -> float:
    """Above 1 for a win, and higher the sooner it came. Below 1, by the score, for none."""
    done = count(1)
    search = CompiledSearch(start, lambda: next(done) < work)
    widen(search, tuning)
    share = search.best_score / start.rules.winning_score
    return 1 + log(work * BOARDS_PER_CALL / search.visits) / 4 if share == 1 else 0.7 * share


def gradient(start: Position, tuning: Tuning, weights: Vector, nudges: Vector, work: int) -> Vector:
    total = np.zeros_like(weights)
    for nudge in nudges:
        up, down = (reward(start, with_weights(tuning, weights + n), work) for n in (nudge, -nudge))
        total += (up - down) * nudge
        # A deal that is lost either way teaches little.
        if max(up, down) < 0.15 or up == down:
            break
    return total


def fit(game: str, tuning: Tuning, flags: argparse.Namespace) -> Iterator[Tuning]:
    """The fit so far, after each deal."""
    flat = tuning.prices.flat() + (tuning.drift or Prices()).flat()
    weights = average = np.array(flat, dtype=float)
    basis, rng = np.array(list(directions(weights))), np.random.default_rng(flags.seed)
    for number in count(1):
        nudges = rng.standard_normal((MOST_PAIRS, len(basis))) @ basis
        start = deal(game, f"fit-{flags.seed}-{number}")
        weights = weights + flags.rate * gradient(start, tuning, weights, nudges, flags.work)
        # Single steps are noisy, so the result is a mean that favours the later ones.
        average = average + (weights - average) * min(1, 4 / number)
        yield with_weights(tuning, average)


def save(name: str, tuning: Tuning) -> None:
    tunings = json.loads(FITTED.read_text())
    for key, prices in ("prices", tuning.prices), ("drift", tuning.drift):
        if prices:
            tunings[name][key] = {
                place: {field: value for field, value in part._asdict().items() if value}
                for place, part in prices._asdict().items()
                if any(part)
            }
    FITTED.write_text(json.dumps(tunings, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the solver's weights for a game.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time in all")
    parser.add_argument("--work", type=int, default=1_000, help="the most for one search")
    parser.add_argument("--rate", type=float, default=0.03)
    parser.add_argument("--seed", type=int, default=0, help="picks the deals and the nudges")
    flags = parser.parse_args()
    name = tuning_name(deal(flags.game, "any"))
    for deals, tuning in enumerate(fit(flags.game, tuning_named(name), flags), start=1):
        if time.process_time() > flags.seconds:
            save(name, tuning)
            print(f"Fitted {name} on {deals} deals")
            break


if __name__ == "__main__":
    main()

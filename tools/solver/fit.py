"""Fits the solver's weights for Forty Thieves, and rewrites `solver/fitted.py`.

    python -m tools.solver.fit [--deals N] [--rate R] [--seed N] [--from-plain]

An evolution strategy: each deal is searched by a narrow beam with the weights nudged at random,
in opposite pairs, and the weights move towards the nudges that did better. It needs the compiled
search, and numpy.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from soliracer_engine import Position, deal
from soliracer_engine.solver import fitted
from soliracer_engine.solver.compiled import CompiledSearch
from soliracer_engine.solver.tunings import FITTED_EFFORT, SINGLE_CARDS
from soliracer_engine.solver.weights import STAGES, Crowding, Prices, Tuning, Weights

Vector = NDArray[np.float64]
"""The prices, then their drifts."""

WIDTH = 10
MOST_PAIRS = 8
SIZE = len(Prices().flat())

# A nudge's size for the tableau and the waste; then the weight that makes up for it on a typical
# card, and how often it applies to such a card.
NUDGES = {
    "card": (700, 1500, "card", 0),
    "low": (100, 200, "card", 6),
    "wait": (12, 20, "card", 25),
    "copy": (400, 600, "card", 0.7),
    "first": (1500, 0, "card", 0),
    "first_low": (130, 0, "first", 4),
    "first_due": (15, 0, "first", 60),
    "loose": (600, 700, "card", 0),
    "on_next_lower": (900, 1200, "card", 0),
    "on_sooner": (600, 700, "loose", 0.4),
    "buries_lower": (250, 170, "loose", 1.5),
    "buries_suit": (800, 700, "loose", 0.3),
    "buries_sooner": (250, 170, "loose", 1.5),
    "delays": (15, 18, "loose", 15),
    "very_low": (400, 1000, "card", 0),
    "king": (900, 1200, "card", 0),
    "early": (14, 20, "card", 25),
    "ready": (700, 1000, "card", 0.2),
    "spare": (600, 900, "card", 0.3),
    "unneeded": (14, 22, "card", 12),
    "no_builder": (30, 40, "card", 18),
    "no_base": (30, 40, "card", 18),
    "built_over_lower": (300, 0, "card", 0),
    "built_delays": (14, 0, "card", 0),
    "height": (130, 70, "card", 0),
    "over_suit": (400, 300, "card", 0),
    "over_copies": (0, 1000, "card", 0),
    "over_twin": (700, 900, "card", 0),
}
TYPICAL_HEIGHTS = (2, 12)
CROWDING_NUDGE = 1100
DRIFTING = ("card", "low", "first", "loose", "copy")


def directions() -> Iterator[Vector]:
    names = Weights._fields
    for place, height in enumerate(TYPICAL_HEIGHTS):
        for name, (*sizes, counterweight, typical) in NUDGES.items():
            if not (size := sizes[place]):
                continue
            nudge, start = np.zeros(SIZE), place * len(names)
            nudge[start + names.index(name)] = size
            nudge[start + names.index(counterweight)] -= size * (
                height if name == "height" else typical
            )
            yield np.concatenate([nudge, 0 * nudge])
            if name in DRIFTING:
                # It leaves the middle stage as it is.
                yield np.concatenate([-STAGES / 2 * nudge, nudge]) / 5
    for empty in range(len(Crowding._fields)):
        nudge = np.zeros(2 * SIZE)
        nudge[2 * len(names) : 2 * len(names) + empty + 1] = CROWDING_NUDGE
        yield nudge


def tuning_of(weights: Vector) -> Tuning:
    numbers = [round(weight) for weight in weights]
    return Tuning(Prices.from_flat(numbers[:SIZE]), Prices.from_flat(numbers[SIZE:]), FITTED_EFFORT)


def reward(start: Position, weights: Vector) -> float:
    search = CompiledSearch(start, lambda: True)
    search.run(WIDTH, tuning_of(weights))
    return 1 if search.best_score == start.rules.cards else search.best_score / 220


def gradient(start: Position, weights: Vector, nudges: Vector) -> Vector:
    total, rewards = np.zeros_like(weights), []
    for nudge in nudges:
        rewards += [reward(start, weights + nudge), reward(start, weights - nudge)]
        total += (rewards[-2] - rewards[-1]) * nudge
        # A deal that is always won or always lost teaches little.
        all_alike = len(rewards) >= 4 and rewards.count(1) in (0, len(rewards))
        if all_alike or max(rewards) < 0.25:
            break
    return total


def fit(weights: Vector, deals: int, rate: float, seed: int) -> Vector:
    basis, rng, average = np.array(list(directions())), np.random.default_rng(seed), weights
    for number in range(1, deals + 1):
        nudges = rng.standard_normal((MOST_PAIRS, len(basis))) @ basis
        start = deal("forty-thieves-3", f"fit-{seed}-{number}")
        weights = weights + rate * gradient(start, weights, nudges)
        # Single steps are noisy, so the result is a mean that favours the later ones.
        average = average + (weights - average) * min(1, 3 / number)
    return average


def source_of(tuning: Tuning) -> str:
    lines = [
        '"""Weights for Forty Thieves, written by tools/solver/fit.py."""\n',
        "from .weights import Crowding, Prices, Weights\n",
    ]
    for name, prices in ("PRICES", tuning.prices), ("DRIFT", tuning.drift or Prices()):
        lines.append(f"{name} = Prices(")
        for part in filter(any, prices):
            lines.append(f"    {type(part).__name__}(")
            lines += [f"        {key}={value}," for key, value in part._asdict().items() if value]
            lines.append("    ),")
        lines.append(")")
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the solver's weights for Forty Thieves.")
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--rate", type=float, default=0.03)
    parser.add_argument("--seed", type=int, default=0, help="picks the deals and the nudges")
    parser.add_argument("--from-plain", action="store_true", help="and not from the fitted weights")
    flags = parser.parse_args()
    prices, drift = (SINGLE_CARDS, Prices()) if flags.from_plain else (fitted.PRICES, fitted.DRIFT)
    start = np.array(prices.flat() + drift.flat(), dtype=float)
    weights = fit(start, flags.deals, flags.rate, flags.seed)
    Path(fitted.__file__).write_text(source_of(tuning_of(weights)))


if __name__ == "__main__":
    main()

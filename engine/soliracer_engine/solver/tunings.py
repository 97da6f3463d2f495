"""Which weights each sweep gets. They are nudged every time, so that each fails differently."""

import random

from ..position import Position
from . import fitted
from .weights import Prices, Tuning, Weights

# Fitted by playing many thousands of deals with the weights nudged up and down.
SINGLE_CARDS = Prices(
    Weights(
        card=2700,
        low=-60,
        wait=24,
        first=10000,
        first_low=180,
        first_due=28,
        loose=1900,
        on_sooner=1200,
        buries_lower=430,
        buries_suit=2300,
        delays=18,
    ),
    Weights(
        card=3400,
        low=1250,
        wait=17,
        copy=1200,
        loose=1000,
        on_next_lower=-2000,
        on_sooner=1400,
        buries_lower=110,
        buries_sooner=250,
        delays=35,
    ),
)
_RUNS = Prices(
    Weights(
        card=300,
        low=30,
        hidden=1200,
        first=100,
        first_low=40,
        loose=300,
        buries_lower=50,
        buries_suit=100,
    ),
    Weights(card=1000, low=30),
)
_PLAIN_JITTER = 0.25
_PLAIN_WEIGHTS = Weights._fields.index("very_low")
_FITTED_JITTER = 0.1
FITTED_EFFORT = 5


def best_tuning(position: Position, attempt: int) -> Tuning:
    rules = position.rules
    is_forty_thieves = rules.all_face_up and rules.builds == "same-suit" and not rules.moves_runs
    if not is_forty_thieves or rules.options.draw > 1 or position.view.redeals != 0:
        return plain_tuning(position, attempt)
    rng = random.Random(attempt)
    factors = [_factor(rng, _FITTED_JITTER) for _ in fitted.PRICES.flat()]
    prices, drift = (
        Prices.from_flat([round(a * b) for a, b in zip(each.flat(), factors, strict=True)])
        for each in (fitted.PRICES, fitted.DRIFT)
    )
    return Tuning(prices, drift, FITTED_EFFORT)


def plain_tuning(position: Position, attempt: int) -> Tuning:
    """Suits any rules. It picks and grades the deal books, so it must never change."""
    rng = random.Random(attempt)
    prices = _RUNS if position.rules.moves_runs else SINGLE_CARDS
    tableau, waste = (
        Weights(*(round(each * _factor(rng, _PLAIN_JITTER)) for each in weights[:_PLAIN_WEIGHTS]))
        for weights in (prices.tableau, prices.waste)
    )
    return Tuning(Prices(tableau, waste))


def _factor(rng: random.Random, jitter: float) -> float:
    return 1 + jitter * (2 * rng.random() - 1)

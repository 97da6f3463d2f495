"""How far a board looks from a win: the sum of what each of its piles costs."""

import random
from typing import NamedTuple

from ..games import Rules
from .board import HIDDEN


class Weights(NamedTuple):
    """What a card costs where it lies. A card on a foundation costs nothing."""

    card: int
    low: int  # for each rank below King
    loose: int  # it is not built on the card beneath
    buries: int  # for each lower card beneath
    buries_suit: int  # a lower card of its suit is beneath
    hidden: int
    first: int  # it takes up a pile
    first_low: int  # it takes up a pile: for each rank below King


class Taste(NamedTuple):
    tableau: Weights
    waste: Weights


_OPEN_GAMES = Taste(Weights(40, 3, 50, 15, 40, 0, 100, 8), Weights(110, 8, 20, 0, 20, 0, 0, 0))
_RUN_GAMES = Taste(Weights(30, 3, 30, 5, 10, 120, 10, 4), Weights(100, 3, 0, 0, 0, 0, 0, 0))
_JITTER = 0.3


def weights_for(rules: Rules, attempt: int) -> Taste:
    """The tuned weights, nudged differently for each attempt, so that it fails differently."""
    rng = random.Random(attempt)
    return Taste(
        *(
            Weights(*(round(weight * (1 + _JITTER * (2 * rng.random() - 1))) for weight in weights))
            for weights in (_RUN_GAMES if rules.moves_runs else _OPEN_GAMES)
        )
    )


class PileCosts(dict[bytes, int]):
    """The cost of any pile, worked out when it is first looked up."""

    def __init__(self, weights: Weights, bases: list[tuple[int, ...]]) -> None:
        super().__init__({b"": 0})
        self._weights = weights
        self._bases = bases

    def __missing__(self, pile: bytes) -> int:
        weights, beneath = self._weights, pile[:-1]
        card = pile[-1] % HIDDEN
        below_king = 12 - card % 13
        cost = self[beneath] + weights.card + weights.low * below_king
        if pile[-1] >= HIDDEN:
            cost += weights.hidden
        if not beneath:
            cost += weights.first + weights.first_low * below_king
        elif beneath[-1] not in self._bases[card]:
            cost += weights.loose + weights.buries * _count(beneath, _LOWER[card])
            if _count(beneath, _LOWER_IN_SUIT[card]):
                cost += weights.buries_suit
        self[pile] = cost
        return cost


def _count(pile: bytes, cards: bytes) -> int:
    return len(pile) - len(pile.translate(None, cards))


_CARDS = [card + side for side in (0, HIDDEN) for card in range(52)]
_LOWER = [bytes(c for c in _CARDS if c % HIDDEN % 13 < card % 13) for card in range(52)]
_LOWER_IN_SUIT = [
    bytes(c for c in _LOWER[card] if c % HIDDEN // 13 == card // 13) for card in range(52)
]

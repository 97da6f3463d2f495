"""How far a board looks from a win: the sum of what each of its piles costs."""

import random
from typing import NamedTuple

from ..games import Rules
from .board import HIDDEN, Layout


class Weights(NamedTuple):
    """What a card costs where it lies. A card on a foundation costs nothing."""

    card: int
    low: int  # for each rank below King
    wait: int = 0  # for each draw from its arrival until it is due
    copy: int = 0  # for each copy of it that came earlier
    hidden: int = 0
    # At the bottom of a pile:
    first: int = 0
    first_low: int = 0  # for each rank below King
    first_due: int = 0  # for each draw until it is due
    # On a card that it is not built on (all of these are off if `loose` is 0):
    loose: int = 0
    on_next_lower: int = 0  # that card could be built on it
    on_sooner: int = 0  # that card is due sooner
    buries_lower: int = 0  # for each lower card beneath
    buries_suit: int = 0  # a lower card of its suit is beneath
    buries_sooner: int = 0  # for each card beneath that is due sooner
    delays: int = 0  # for each draw by which the soonest of those is sooner


class Taste(NamedTuple):
    tableau: Weights
    waste: Weights


# Fitted by playing many thousands of deals with the weights nudged up and down.
_SINGLE_CARDS = Taste(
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
_RUNS = Taste(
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
_JITTER = 0.25
# How far down a pile a card is blamed for what it buries.
_DEPTH = 8


def taste_for(rules: Rules, attempt: int) -> Taste:
    """The weights, nudged differently for each attempt, so that each fails differently."""
    rng = random.Random(attempt)
    return Taste(
        *(
            Weights(*(round(weight * (1 + _JITTER * (2 * rng.random() - 1))) for weight in weights))
            for weights in (_RUNS if rules.moves_runs else _SINGLE_CARDS)
        )
    )


class PileCosts(dict[bytes, int]):
    """The cost of any pile, worked out when it is first looked up.

    `alone[card]` is the part of a card's cost that does not depend on its neighbours.
    """

    def __init__(self, weights: Weights, layout: Layout) -> None:
        super().__init__({b"": 0})
        self._weights = weights
        self._layout = layout
        self.alone = [
            weights.card
            + weights.low * (12 - face % 13)
            + weights.wait * (due - arrives)
            + weights.copy * copies
            for face, due, arrives, copies in zip(
                layout.face, layout.due, layout.arrives, layout.earlier_copies, strict=False
            )
        ]

    def __missing__(self, pile: bytes) -> int:
        weights, layout, beneath = self._weights, self._layout, pile[:-1]
        card = pile[-1] % HIDDEN
        face, due = layout.face[card], layout.due[card]
        cost = self[beneath] + self.alone[card] + weights.hidden * (pile[-1] >= HIDDEN)
        if not beneath:
            cost += weights.first + weights.first_low * (12 - face % 13) + weights.first_due * due
        elif weights.loose and (
            beneath[-1] >= HIDDEN or layout.face[beneath[-1]] not in layout.bases[face]
        ):
            cost += self._burying(face, due, beneath[-_DEPTH:])
        self[pile] = cost
        return cost

    def _burying(self, face: int, due: int, beneath: bytes) -> int:
        weights, layout = self._weights, self._layout
        rank, in_suit, soonest = face % 13, False, due
        cost = weights.loose
        for card in beneath:
            other, other_due = layout.face[card], layout.due[card % HIDDEN]
            if other % 13 < rank:
                cost += weights.buries_lower
                in_suit = in_suit or face - rank <= other < face
            if other_due < due:
                cost += weights.buries_sooner
                soonest = min(soonest, other_due)
        return (
            cost
            + weights.on_next_lower * (face in layout.bases[other])
            + weights.on_sooner * (other_due < due)
            + weights.buries_suit * in_suit
            + weights.delays * (due - soonest)
        )

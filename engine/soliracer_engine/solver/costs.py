"""How far a board looks from a win: the sum of what each of its piles costs."""

from functools import cache

from .board import HIDDEN, Layout
from .weights import Weights

# How far down a pile a card is blamed for what it buries.
_DEPTH = 8
# A card that comes after more draws than this might as well never come.
_HORIZON = 24
_ALL_BUT_LOWER_IN_SUIT = [
    bytes(other for other in range(52) if not face - face % 13 <= other < face)
    for face in range(52)
]


class Clock:
    """The layout's times once `now` cards have been drawn, or None for a tuning with no drift.

    No card is `due` in the past, and `until[face]` is how many draws bring the next of a face.
    """

    def __init__(self, layout: Layout, now: int | None) -> None:
        self.runs = now is not None
        self.now = now = now or 0
        self.due = [max(due, now) for due in layout.due]
        self.until = [_HORIZON] * 52
        for card, arrives in reversed(list(enumerate(layout.arrives))):
            if now < arrives < now + _HORIZON:
                self.until[layout.face[card]] = arrives - now


class PileCosts(dict[bytes, int]):
    """The cost of any pile, worked out when it is first looked up.

    `alone(card)` is the part of a card's cost that does not depend on its neighbours.
    """

    def __init__(self, weights: Weights, layout: Layout, clock: Clock) -> None:
        super().__init__({b"": 0})
        self._weights = weights
        self._layout = layout
        self._clock = clock
        self.alone = cache(lambda card: _alone(weights, layout, clock, card))

    def __missing__(self, pile: bytes) -> int:
        weights, layout, clock, beneath = self._weights, self._layout, self._clock, pile[:-1]
        card = pile[-1] % HIDDEN
        face, due = layout.face[card], clock.due[card]
        cost = self[beneath] + self.alone(card) + weights.hidden * (pile[-1] >= HIDDEN)
        if not beneath:
            cost += weights.first + weights.first_low * (12 - face % 13) + weights.first_due * due
        else:
            built = beneath[-1] < HIDDEN and layout.face[beneath[-1]] in layout.bases[face]
            if weights.loose and (clock.runs or not built):
                cost += self._burying(face, due, beneath[-_DEPTH:], built)
            if clock.runs:
                cost += self._blocking(face, beneath.translate(layout.face))
        self[pile] = cost
        return cost

    def _burying(self, face: int, due: int, beneath: bytes, built: bool) -> int:
        weights, faces, dues = self._weights, self._layout.face, self._clock.due
        rank, lower, sooner, in_suit, soonest = face % 13, 0, 0, False, due
        for card in beneath:
            other, other_due = faces[card], dues[card % HIDDEN]
            if other % 13 < rank:
                lower += 1
                in_suit = in_suit or face - rank <= other < face
            if other_due < due:
                sooner += 1
                if other_due < soonest:
                    soonest = other_due
        if built:
            return weights.built_over_lower * lower + weights.built_delays * (due - soonest)
        return (
            weights.loose
            + weights.on_next_lower * (face in self._layout.bases[other])
            + weights.on_sooner * (other_due < due)
            + weights.buries_lower * lower
            + weights.buries_suit * in_suit
            + weights.buries_sooner * sooner
            + weights.delays * (due - soonest)
        )

    def _blocking(self, face: int, beneath: bytes) -> int:
        weights = self._weights
        cost = weights.height * len(beneath) + weights.over_twin * beneath.count(face)
        if lower := beneath.translate(None, _ALL_BUT_LOWER_IN_SUIT[face]):
            copies = max(map(lower.count, lower))
            cost += weights.over_suit * len(lower) + weights.over_copies * (copies - 1)
        return cost


def _alone(weights: Weights, layout: Layout, clock: Clock, card: int) -> int:
    face, due, now = layout.face[card], clock.due[card], clock.now
    rank = face % 13
    return (
        weights.card
        + weights.low * (12 - rank)
        + weights.very_low * max(0, 3 - rank)
        + weights.king * (rank == 12)
        + weights.wait * (layout.due[card] - layout.arrives[card])
        + weights.copy * layout.earlier_copies[card]
        + weights.early * (due - now)
        + weights.ready * (due == now)
        + weights.spare * (layout.relieved[card] <= due)
        + weights.unneeded * max(0, layout.needed[card] - now)
        + weights.no_builder * (clock.until[face - 1] if rank else _HORIZON)
        + weights.no_base * (clock.until[face + 1] if rank < 12 else _HORIZON)
    )

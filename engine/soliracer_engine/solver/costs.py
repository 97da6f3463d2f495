"""How far a board looks from a win: the sum of what each of its piles costs."""

from functools import cache

from ..building import fits
from ..cards import DECK
from ..moves import CELL, FOUNDATION, WASTE
from ..rules import Rules
from .board import Board, Move
from .jams import jams
from .layout import Layout
from .weights import Tuning, Weights

# How far down a pile a card is blamed for what it buries.
_DEPTH = 8
# A card that comes after more draws than this might as well never come.
_HORIZON = 24
_MOST_PILES_REMEMBERED = 200_000


class Costs:
    """Prices by one tuning, for a time when the stock is so large."""

    def __init__(self, rules: Rules, layout: Layout, tuning: Tuning, stock: int) -> None:
        self.stage = tuning.stage(stock)
        prices = tuning.prices_at(self.stage)
        now = len(layout.spots[-1]) - stock if tuning.drift else 0
        tableau, cell = (
            _PileCosts(rules, layout, each._replace(jam=0, worst_jam=0), now)
            for each in (prices.tableau, prices.cell)
        )
        waste = _PileCosts(rules, layout, prices.waste, now)
        self._at = [tableau] * CELL + [cell] * (WASTE - CELL) + [waste]
        self._spaces = (*range(len(rules.piles)), *range(CELL, CELL + rules.cells))
        self._crowding = (*prices.crowding, *[0] * WASTE)
        self._hidden = prices.tableau.hidden
        self._stock_cost = cache(lambda stock: sum(map(waste.alone, stock)))
        self._rules = rules

    def of(self, board: Board) -> tuple[int, int]:
        """A board's cost, and its number of empty piles and cells."""
        piles, at = board.piles, self._at
        cost, free = at[WASTE][piles[WASTE]] + self._stock_cost(piles[-1][1]), 0
        for spot in self._spaces:
            cost += at[spot][piles[spot]]
            free += not piles[spot][1]
        return cost + self._crowding[free], free

    def change_by(self, board: Board, move: Move, free: int) -> int:
        """About what a move does to the cost: only the lowest card moved is priced afresh."""
        source, target, count = move
        hidden, cards = pile = board.piles[source]
        costs, left = self._at[source], len(cards) - count
        change = costs[hidden, cards[:left]] - self._crowding[free]
        if left and left == hidden:
            change -= self._hidden
        free += not left and source != WASTE
        if target == FOUNDATION or self._rules.clears:
            return change - costs[pile] + self._crowding[free]
        hidden_there, onto = board.piles[target]
        # To shift piles about without turning a card up is a last resort, or lines fill with it.
        if (
            self._rules.shifts
            and source < CELL
            and not (left or onto or board.piles[source + 1][0])
        ):
            change += self._hidden
        there = self._at[target]
        change += there[hidden_there, onto + cards[left : left + 1]] - there[hidden_there, onto]
        return change - costs[hidden, cards[: left + 1]] + self._crowding[free - (not onto)]


class _PileCosts(dict[tuple[int, bytes], int]):
    """The cost of any pile, worked out when it is first looked up, once `now` cards are drawn."""

    def __init__(self, rules: Rules, layout: Layout, weights: Weights, now: int) -> None:
        self._rules = rules
        self._layout = layout
        self._weights = weights
        self._now = now
        self._due = [max(due, now) for due in layout.due]
        self._until = [_HORIZON] * len(DECK)
        for card, arrives in reversed(list(enumerate(layout.arrives))):
            if now < arrives < now + _HORIZON:
                self._until[layout.face[card]] = arrives - now
        self.alone = cache(self._alone)

    def __missing__(self, pile: tuple[int, bytes]) -> int:
        hidden, cards = pile
        if not cards:
            return 0
        weights, card, beneath = self._weights, cards[-1], cards[:-1]
        cost = self[hidden, beneath] + self.alone(card) + weights.hidden * (len(cards) <= hidden)
        if not beneath:
            low = 12 - self._layout.face[card] % 13
            cost += weights.first + weights.first_low * low + weights.first_due * self._due[card]
        elif weights.loose:
            cost += self._burying(card, beneath, min(hidden, len(beneath)))
            if weights.over_suit or weights.over_copies or weights.over_twin:
                cost += self._blocking(card, beneath)
        if weights.jam or weights.worst_jam:
            cost += self._jamming(cards)
        if len(self) > _MOST_PILES_REMEMBERED:
            self.clear()
        self[pile] = cost
        return cost

    def _alone(self, card: int) -> int:
        """The part of a card's cost that does not depend on its neighbours."""
        weights, layout, now = self._weights, self._layout, self._now
        face, due = layout.face[card], self._due[card]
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
            + weights.no_builder * (self._until[face - 1] if rank else _HORIZON)
            + weights.no_base * (self._until[face + 1] if rank < 12 else _HORIZON)
        )

    def _burying(self, card: int, beneath: bytes, hidden: int) -> int:
        weights, faces, dues = self._weights, self._layout.face, self._due
        face, due, base = faces[card], dues[card], faces[beneath[-1]]
        rank = lowest = face % 13
        lower, sooner, in_suit, soonest = 0, 0, False, due
        for other in beneath[-_DEPTH:]:
            if (other_rank := faces[other] % 13) < rank:
                lower += 1
                lowest = min(lowest, other_rank)
                in_suit = in_suit or face - rank <= faces[other] < face
            if dues[other] < due:
                sooner += 1
                soonest = min(soonest, dues[other])
        cost = (
            weights.height * len(beneath)
            + weights.over_hidden * hidden
            + weights.over_lower * (lower > 0)
            + weights.over_lowest * (rank - lowest)
        )
        if hidden < len(beneath) and fits(self._rules, DECK[face], DECK[base]):
            return cost + (
                weights.off_suit * (face // 13 != base // 13)
                + weights.built_over_lower * lower
                + weights.built_delays * (due - soonest)
            )
        return cost + (
            weights.loose
            + weights.on_next_lower * fits(self._rules, DECK[base], DECK[face])
            + weights.on_lower * (base % 13 < rank)
            + weights.on_sooner * (dues[beneath[-1]] < due)
            + weights.buries_lower * lower
            + weights.buries_suit * in_suit
            + weights.buries_sooner * sooner
            + weights.delays * (due - soonest)
        )

    def _blocking(self, card: int, beneath: bytes) -> int:
        weights, face = self._weights, self._layout.face[card]
        faces = beneath.translate(self._layout.face.ljust(256))
        copies = [*map(faces.count, range(face - face % 13, face))]
        return (
            weights.over_suit * sum(copies)
            + weights.over_copies * (max([1, *copies]) - 1)
            + weights.over_twin * faces.count(face)
        )

    def _jamming(self, waste: bytes) -> int:
        weights, copies, piles = self._weights, self._layout.copies, len(self._rules.piles)
        faces = waste.translate(self._layout.face.ljust(256))
        (jam, worst), (_, before) = jams(faces, copies, piles), jams(faces[:-1], copies, piles)
        return weights.jam * jam + weights.worst_jam * (worst - before)

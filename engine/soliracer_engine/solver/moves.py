"""The moves worth trying on a board, each with what it does to the cost."""

from functools import cache, partial

from ..games import Rules
from ..notation import FOUNDATION, WASTE
from .board import EMPTY, Board, Layout, face_up, shift, turned_up
from .costs import Clock, PileCosts
from .weights import Tuning

Move = tuple[int, int, int, int]
"""The change in cost, the source, the target and the number of cards."""

_Offer = tuple[int, int, bool, list[tuple[int, bytes, int, bool]]]
"""A pile's top face, the cost saved by taking it, and whether that leaves an empty pile; then each
base wanted, by what cards, and the same two things for those."""


class Mover:
    """Finds and makes moves, pricing them by one tuning for a time when the stock is so large."""

    def __init__(self, rules: Rules, layout: Layout, tuning: Tuning, stock: int) -> None:
        self.stage = tuning.stage(stock)
        self._rules = rules
        self._layout = layout
        prices = tuning.prices_at(self.stage)
        clock = Clock(layout, len(layout.start[2]) - stock if tuning.drift else None)
        self._pile_cost = PileCosts(prices.tableau, layout, clock)
        self._waste_cost = PileCosts(prices.waste, layout, clock)
        self._crowding = (*prices.crowding, *[0] * len(rules.pile_sizes))
        # Most piles are the same from one board to the next.
        self._pile_offer = cache(partial(_offer, rules, layout, self._pile_cost, False))
        self._waste_offer = cache(partial(_offer, rules, layout, self._waste_cost, True))

    def cost(self, board: Board) -> int:
        piles, waste, stock, _, _ = board
        cost = sum(map(self._pile_cost.__getitem__, piles)) + self._waste_cost[waste]
        # Without redeals, every board in a layer has the same stock.
        if self._layout.start[4] != 0:
            cost += sum(map(self._waste_cost.alone, stock))
        return cost + self._crowding[piles.count(b"")]

    def moves(self, board: Board) -> tuple[list[Move], bool]:
        """The moves worth trying, and whether one is so plainly good that it is the only one."""
        piles, waste, _, home, _ = board
        costs, shifts = self._pile_cost, self._rules.shifts
        offers = list(map(self._pile_offer, piles))
        tops = [offer[0] for offer in offers]
        on_top = set(tops)
        empty, crowding = tops.count(EMPTY), self._crowding
        moves = []
        for source, (top, saved, empties, lifts) in (
            *enumerate(offers),
            (WASTE, self._waste_offer(waste)),
        ):
            if top != EMPTY and (top % 13 == 0 or home[top - 1] > home[top]):
                move = (crowding[empty + empties] - crowding[empty] - saved, source, FOUNDATION, 1)
                if self._is_spare(top, source, home):
                    return [move], True
                moves.append(move)
            for base, cards, saved, empties in lifts:
                if base not in on_top:
                    continue
                saved += crowding[empty] - crowding[empty + empties - (base == EMPTY)]
                target = -1
                # Without the shift, one empty pile is as good as another.
                for _ in range(tops.count(base) if base != EMPTY or shifts else 1):
                    target = tops.index(base, target + 1)
                    onto = piles[target]
                    change = costs[onto + cards] - costs[onto] - saved
                    moves.append((change, source, target, len(cards)))
        return moves, False

    def _is_spare(self, face: int, source: int, home: bytes) -> bool:
        """Whether nothing is left that could be built on this card."""
        rules = self._rules
        # Taking a card from the waste changes which cards a draw of three shows next time.
        if source == WASTE and rules.options.draw > 1:
            return False
        return all(home[builder] == rules.decks for builder in self._layout.builders[face])

    def play(self, board: Board, move: Move) -> Board:
        before, waste, stock, home, redeals = board
        _, source, target, count = move
        piles = list(before)
        if source == WASTE:
            cards, waste = waste[-1:], waste[:-1]
        else:
            cards, piles[source] = piles[source][-count:], turned_up(piles[source][:-count])
        if target == FOUNDATION:
            face = self._layout.face[cards[0]]
            home = b"%b%c%b" % (home[:face], home[face] + 1, home[face + 1 :])
        else:
            piles[target] += cards
        if self._rules.shifts and source != WASTE:
            shift(piles, source)
        return tuple(piles), waste, stock, home, redeals


def _offer(rules: Rules, layout: Layout, costs: PileCosts, is_waste: bool, pile: bytes) -> _Offer:
    if not pile:
        return EMPTY, 0, False, []
    lifts = []
    for count in range(len(face_up(pile)) if rules.moves_runs and not is_waste else 1, 0, -1):
        cards, rest = pile[-count:], turned_up(pile[:-count])
        saved = costs[pile] - costs[rest]
        empties = not rest and not is_waste
        lifts += [
            (base, cards, saved, empties)
            for base in layout.bases[layout.face[cards[0]]]
            # A whole pile gains nothing by moving to an empty one.
            if base != EMPTY or not empties or rules.shifts
        ]
    return layout.face[pile[-1]], saved, empties, lifts

"""How bad a position is, in any game: a cost that is lower nearer to a win.

A cost depends on the view alone, so a bot that only ever lowers it cannot go round in circles.
"""

from abc import ABC, abstractmethod
from functools import cache
from itertools import pairwise
from math import fsum
from typing import NamedTuple

from ..building import fits
from ..cards import FACE_DOWN, RANK, SUITS
from ..rules import Rules
from ..view import Pile, View


class Evaluation(ABC):
    move_cost = 0.002
    """What a line pays for each move: by default only enough to break ties."""

    @abstractmethod
    def __call__(self, view: View) -> float: ...


class Weights(NamedTuple):
    """The cost of each thing named. A break is a face-up card that is not built on its base."""

    move: float = 0.01
    scored: float = -2
    lopsided: float = 0.15
    """For each rank by which a foundation lags the highest."""
    face_down: float = 5
    depth: float = 0.1
    """For the square of a pile's face-down cards."""
    at_break: float = 0.5
    high_break: float = 0
    """Besides, for a King, and less for each rank below."""
    off_suit: float = 0
    in_suit: float = 0
    """For a card built in suit, times the length of the run that it joins."""
    over_lower: float = 1.5
    """For a card above one of lower rank, which must go home before it."""
    over_ace: float = 1
    """Besides, if that one is an Ace, and less for each rank above."""
    over_own_suit: float = 0.5
    king_base: float = -0.7
    space: float = -2
    in_cell: float = 1.5
    cramped: float = 4
    """Halved for each empty cell or pile."""
    in_talon: float = 2.5


GENERAL = Weights()
# Where any group moves, tidying only uses up the places that a buried card may need.
GROUPS = Weights(
    move=0.8, scored=-1, depth=0.3, at_break=0, over_lower=0.2, over_ace=0.3, cramped=0
)
SUIT_RUNS = Weights(
    move=0.05,
    scored=-1.5,
    lopsided=0,
    face_down=6,
    depth=-0.1,
    at_break=3,
    high_break=0.5,
    off_suit=1.6,
    in_suit=-0.15,
    over_lower=0.1,
    over_ace=0,
    over_own_suit=0,
    king_base=-1,
    space=-3,
    cramped=2,
    in_talon=0,
)


def weights_for(rules: Rules) -> Weights:
    if rules.family == "spider":
        return SUIT_RUNS
    return GROUPS if rules.moves == "group" else GENERAL


def evaluation_for(rules: Rules) -> Evaluation:
    return Clearing(rules) if rules.clears else Building(rules, weights_for(rules))


class Building(Evaluation):
    """For every game that builds: turn cards up, order the piles, and keep room to move."""

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self._rules, self._weights, self.move_cost = rules, weights, weights.move
        self._pile_cost = cache(self._work_out_pile_cost)
        self._foundations_cost = cache(self._work_out_foundations_cost)

    def __call__(self, view: View) -> float:
        weights, free_cells = self._weights, view.cells.count(None)
        return (
            fsum(map(self._pile_cost, view.tableau))
            + self._foundations_cost(*view.foundations.values())
            + weights.in_cell * (len(view.cells) - free_cells)
            + weights.cramped / (1 << free_cells + view.tableau.count(()))
            + weights.in_talon * (view.stock + len(view.waste))
        )

    def _work_out_foundations_cost(self, *suits: tuple[int, ...]) -> float:
        heights = [height for suit in suits for height in suit]
        lag = max(heights) * len(heights) - sum(heights)
        return self._weights.scored * sum(heights) + self._weights.lopsided * lag

    def _work_out_pile_cost(self, pile: Pile) -> float:
        rules, weights = self._rules, self._weights
        if not pile:
            return 0 if rules.empty_takes == "none" else weights.space
        # A card that the search has just turned up is still unknown, but no longer face down.
        hidden = pile[:-1].count(FACE_DOWN)
        cost = hidden * (weights.face_down + weights.depth * hidden)
        if pile[-1] == FACE_DOWN:
            return cost + (weights.at_break + weights.high_break / 2) * bool(hidden)
        first, run = pile[hidden], 0
        if hidden:
            cost += weights.at_break + weights.high_break * RANK[first] / 13
        elif RANK[first] == 13:
            cost += weights.king_base
        lowest = dict.fromkeys(SUITS, 13) | {first[1]: RANK[first]}
        for base, card in pairwise(pile[hidden:]):
            rank, suit = RANK[card], card[1]
            if not fits(rules, card, base):
                cost, run = cost + weights.at_break + weights.high_break * rank / 13, 0
            elif suit != base[1]:
                cost, run = cost + weights.off_suit, 0
            else:
                run += 1
                cost += weights.in_suit * run
            if rank > (low := min(lowest.values())):
                cost += weights.over_lower + weights.over_ace * (13 - low) / 12
                cost += weights.over_own_suit * (rank > lowest[suit])
            lowest[suit] = min(lowest[suit], rank)
        return cost


class Clearing(Evaluation):
    """For every game that clears: few cards left, none of them deep, and few left in the waste."""

    def __init__(self, rules: Rules) -> None:
        self._pairs = rules.family == "pyramid"
        self._pile_cost = cache(self._work_out_pile_cost)
        # Where King and Ace are no neighbours, each has half the chances to go.
        self._awkward = () if self._pairs or rules.wraps else ("A", "K")
        self._beneath = [
            sum(place in above for above in rules.covered_by) for place in range(len(rules.piles))
        ]

    def __call__(self, view: View) -> float:
        cost = fsum(map(self._pile_cost, view.tableau, self._beneath))
        return cost + 0.1 * (len(view.waste) + view.stock) * self._pairs

    def _work_out_pile_cost(self, pile: Pile, covers: int) -> float:
        if not pile:
            return 0
        awkward = sum(card[0] in self._awkward for card in pile)
        return len(pile) * (1 + 0.04 * len(pile)) + 0.25 * awkward + 0.15 * covers

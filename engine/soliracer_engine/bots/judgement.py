"""Evaluations for the two kinds of game to which they were fitted, in place of the general one.

The weights were fitted by play on random deals, never on those of the deal books.
"""

from collections import Counter
from functools import cache
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from ..building import fits
from ..cards import FACE_DOWN, RANK, RANKS, SUITS
from ..rules import Rules
from ..view import Pile, View
from .evaluations import Evaluation


def fitted_kind(rules: Rules) -> Literal["single cards", "runs"] | None:
    """Whether the game is of Forty Thieves' kind, or of Klondike's and Triple Left's."""
    if rules.family != "foundations" or rules.cells or rules.decks > 3 or not rules.stock_size:
        return None
    match rules.moves, rules.builds, rules.empty_takes, rules.face_up:
        case "card", "same-suit", "any", None if not rules.shifts and rules.decks > 1:
            return "single cards"
        case "run", "alternate-colours", "king", 1:
            return "runs"
    return None


class RunWeights(NamedTuple):
    """The cost of each thing named. `depth` and `height` are squared before they are weighed."""

    face_down: float
    depth: float
    face_up: float
    covered_pile: float
    open_pile: float
    king_pile: float
    undealt_card: float
    height: float
    colour_gap: float


# With redeals to spare, a card in the stock is as good as in hand, and tall foundations only
# take away the cards that others must be built on. Without them, the waste buries its cards.
FIRST_PASS = RunWeights(
    face_down=4.2,
    depth=0.25,
    face_up=1.1,
    covered_pile=-1.2,
    open_pile=0.8,
    king_pile=-0.5,
    undealt_card=0.6,
    height=0.12,
    colour_gap=0.5,
)
KNOWN_STOCK = FIRST_PASS._replace(undealt_card=-0.15)
FEW_PASSES = RunWeights(
    face_down=5,
    depth=0.15,
    face_up=1,
    covered_pile=0,
    open_pile=0,
    king_pile=-0.5,
    undealt_card=3,
    height=0,
    colour_gap=0.4,
)


class RunsJudge(Evaluation):
    """Where runs move: turn cards up, deepest piles first, and keep the foundations level."""

    def __init__(self, weights: RunWeights) -> None:
        self._weights = weights
        self._pile_cost = cache(self._work_out_pile_cost)
        self._foundations_cost = cache(self._work_out_foundations_cost)

    def __call__(self, view: View) -> float:
        up = view.foundations
        return (
            sum(map(self._pile_cost, view.tableau))
            + self._foundations_cost(up["D"] + up["H"], up["C"] + up["S"])
            + self._weights.undealt_card * (view.stock + len(view.waste))
        )

    def _work_out_pile_cost(self, pile: Pile) -> float:
        if not pile:
            return 0
        weights = self._weights
        # A card that the search has just turned up is still unknown, but no longer face down.
        hidden = pile[:-1].count(FACE_DOWN)
        cost = weights.face_up * (len(pile) - hidden)
        if hidden:
            return (
                cost + weights.covered_pile + hidden * (weights.face_down + weights.depth * hidden)
            )
        return cost + (weights.king_pile if pile[0][0] == "K" else weights.open_pile)

    def _work_out_foundations_cost(self, red: tuple[int, ...], black: tuple[int, ...]) -> float:
        gaps = (abs(one - other) for one, other in zip(sorted(red), sorted(black), strict=True))
        lopsided = sum(gap - 1 for gap in gaps if gap)
        tall = sum(height**2 for height in red + black)
        return self._weights.colour_gap * lopsided + self._weights.height * tall


_TABLEAU_CARD = 1.7
_IN_SEQUENCE = -0.75
_KING_RUN = -0.6
_EACH_UNSEEN_FOLLOWER = -0.22
_SPACES = (-8.7, -6.7)
_FURTHER_SPACE = -0.1

# These are scaled by the urgency of the card that is covered.
_UNDER_A_CARD = 0.38
_UNDER_A_BREAK = 1.15
_UNDER_FIRST_BREAK = 0.66
_IN_WASTE = 1.8
_NEAR_WASTE_TOP = -0.57
_NEARNESS_DECAY = 0.55

_WASTE_CARD = 6.2
_WASTE_CARD_EARLY = 0.9
_WASTE_RANK = -0.46

_URGENCY_OF_REACH = 1.4
_URGENCY_OF_ACE = 0.5
_UNSEEN_TWIN = 0.4
_REACH_PAST_TABLEAU, _REACH_PAST_WASTE, _REACH_PAST_STOCK = 0.58, 0.23, 0.47


class SingleCardsJudge(Evaluation):
    """Where cards move singly: keep spaces, keep the waste short, and bury no card needed soon.

    It judges the views that a search from `start` can reach.
    """

    def __init__(self, rules: Rules, start: View, whole_stock: bool) -> None:
        self._rules = rules
        self._whole_stock = whole_stock
        self._pile_cost = cache(self._work_out_pile_cost)
        self._unseen: dict[str, int] = {}
        self._urgency: dict[str, float] = {}
        self._assess_cards(start)
        self._waste_cost = self._cost_of_each_waste_length(start)
        self._spaces_cost = [0, *accumulate((*_SPACES, *[_FURTHER_SPACE] * len(start.tableau)))]

    def __call__(self, view: View) -> float:
        waste = len(view.waste)
        cost = _WASTE_CARD * (waste + view.stock) if self._whole_stock else self._waste_cost[waste]
        cost += sum(map(self._pile_cost, view.tableau))
        return cost + self._spaces_cost[view.tableau.count(())]

    def _assess_cards(self, view: View) -> None:
        """A card is urgent if a foundation can soon reach it and it has few twins to stand in."""
        in_tableau = Counter(card for pile in view.tableau for card in pile)
        in_waste = Counter(view.waste)
        for suit in SUITS:
            reach, left = 0.0, 0
            for height, rank in enumerate(RANKS):
                card, waiting = rank + suit, view.foundations[suit].count(height)
                reach, left = reach + waiting, left + waiting
                visible = in_tableau[card] + in_waste[card]
                self._unseen[card] = left - visible
                twins = max(1, visible + _UNSEEN_TWIN * self._unseen[card])
                lowness = 1 - height / 12
                self._urgency[card] = _URGENCY_OF_REACH * reach / twins + _URGENCY_OF_ACE * lowness
                if in_tableau[card]:
                    reach *= _REACH_PAST_TABLEAU
                else:
                    reach *= _REACH_PAST_WASTE if in_waste[card] else _REACH_PAST_STOCK

    def _cost_of_each_waste_length(self, view: View) -> list[float]:
        early = view.stock / (self._rules.cards - sum(self._rules.piles))
        costs, total, near_top = [0.0], 0.0, 0.0
        for card in view.waste:
            total += _WASTE_CARD + _WASTE_CARD_EARLY * early + _WASTE_RANK * (RANK[card] - 7)
            total += _IN_WASTE * self._urgency[card]
            near_top = near_top * _NEARNESS_DECAY + self._urgency[card]
            costs.append(total + _NEAR_WASTE_TOP * near_top)
        return costs

    def _work_out_pile_cost(self, pile: Pile) -> float:
        if not pile:
            return 0
        cost, one_run = _TABLEAU_CARD * len(pile), True
        beneath = in_run = self._urgency[pile[0]]
        for base, card in pairwise(pile):
            if fits(self._rules, card, base):
                cost += _IN_SEQUENCE
            else:
                cost += _UNDER_A_BREAK * beneath + _UNDER_FIRST_BREAK * in_run
                in_run, one_run = 0, False
            cost += _UNDER_A_CARD * beneath
            beneath += self._urgency[card]
            in_run += self._urgency[card]
        top = pile[-1]
        if RANK[top] > 1:
            cost += _EACH_UNSEEN_FOLLOWER * self._unseen[RANKS[RANK[top] - 2] + top[1]]
        return cost + (_KING_RUN if one_run and pile[0][0] == "K" else 0)

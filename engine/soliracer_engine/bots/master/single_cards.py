"""The judge for the games in which cards move singly, and build in suit."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from .card_costs import CardCosts
from .census import Census
from .judge import Judge
from .layout import Layout, followers_in_suit, set_of

_NEAR_TOP = 4
_BELOW_IN_SUIT = [set_of(range(card - card % 13, card)) for card in range(52)]
_ABOVE_IN_SUIT = [set_of(range(card + 1, card - card % 13 + 13)) for card in range(52)]


@lru_cache(maxsize=4096)
def _head_and_covered(pile: bytes) -> tuple[int, int]:
    """As sets: the first card of the pile's top run, and the card on which that lies."""
    at = max(len(pile) - 1, 0)
    while at and followers_in_suit(1 << pile[at - 1]) >> pile[at] & 1:
        at -= 1
    return set_of(pile[at : at + 1]), set_of(pile[:at][-1:])


class SingleCardsJudge(Judge):
    """Keep spaces, keep the waste short, and put no awkward card on an urgent one."""

    followers = staticmethod(followers_in_suit)

    def _assess_cards(self) -> None:
        w, talon = self._weights, self.start.talon
        self._cards = CardCosts(w, Census(self.start, self.unseen))
        self.in_talon = self._cards.in_waste
        self.at_home = [
            [home + w["home_first"], *[home] * (self.rules.decks - 2), home + w["home_last"]]
            for home in self._cards.at_home
        ]
        self._shown = set_of(b"".join(self.start.tableau))
        self._unseen_twice = set_of(card for card in range(52) if self.unseen[card] > 1)
        self._near_top = [set_of(talon[:size][-_NEAR_TOP:]) for size in range(len(talon) + 1)]
        self._waste_order = self._cost_of_each_waste_length()

    def _cost_of_each_waste_length(self) -> list[float]:
        """What the order of the waste costs."""
        w, waste = self._weights, self.start.talon
        costs, order, near_top = [0.0], 0.0, 0.0
        for at, card in enumerate(waste):
            if at and abs(card - waste[at - 1]) == 1 and card // 13 == waste[at - 1] // 13:
                order += w["waste_ascending" if card > waste[at - 1] else "waste_descending"]
            if self._near_top[at] & _BELOW_IN_SUIT[card]:
                order += w["waste_over_own_suit"]
            order += w["waste_covers"] * near_top * self._cards.awkwardness[card]
            near_top = near_top * w["waste_nearness"] + self._cards.urgency[card]
            length = w["waste_length"] * (at + 1) * (at + 1) / 100
            costs.append(order + w["waste_near_top"] * near_top + length)
        return costs

    def pile_cost(self, pile: bytes) -> float:
        w, cards, urgency = self._weights, self._cards, self._cards.urgency
        if not pile:
            return w["space"]
        cost = w["tableau_card"] * len(pile) + cards.at_bottom[pile[0]] + cards.on_top[pile[-1]]
        # The urgency of the run that has been reached, and of all the cards under that run.
        in_run, buried = urgency[pile[0]], 0.0
        breaks, beneath = 0, 0
        for depth, (base, card) in enumerate(pairwise(pile), 1):
            beneath |= 1 << base
            if card + 1 == base and base % 13:
                cost += w["in_sequence"] + w["within_sequence"] * in_run
                if breaks:
                    cost += w["sequence_over_break"] + w["under_sequence"] * buried
            else:
                blocks = w["break"] + w["under_break"] * buried + w["just_under_break"] * in_run
                cost += cards.awkwardness[card] * blocks
                cost += w["break_rise"] * (card % 13 - base % 13) / 6 + w["break_depth"] * depth
                if beneath & _ABOVE_IN_SUIT[card]:
                    cost += w["break_below_own_suit"]
                if beneath & _BELOW_IN_SUIT[card]:
                    cost += w["reversed" if card - 1 == base else "over_own_suit"]
                in_run, buried, breaks = 0, buried + in_run, breaks + 1
            in_run += urgency[card]
        if breaks:
            return cost + w["one_break"] * (breaks == 1) + w["two_breaks"] * (breaks == 2)
        length = w["king_run_length" if pile[0] % 13 == 12 else "run_length"] * (len(pile) - 1)
        return cost + cards.as_only_run[pile[0]] + length + w["lone_card"] * (len(pile) == 1)

    def prospects(
        self, layout: Layout, places: Sequence[int], tops: int, scorable: int, spaces: int
    ) -> float:
        w, unseen, waste = self._weights, self._unseen_cards, len(layout.talon)
        fits, heads, covered = followers_in_suit(tops), 0, 0
        for head, under in map(_head_and_covered, layout.tableau):
            heads, covered = heads | head, covered | under
        return (
            self._waste_order[waste]
            + (w["first_space"] + w["space_by_waste"] * waste / 10) * (spaces > 0)
            + w["second_space"] * (spaces > 1)
            + w["third_space"] * (spaces > 2)
            + w["different_tops"] * tops.bit_count()
            + w["unseen_playable"] * ((fits | scorable) & unseen).bit_count()
            + w["unseen_playable"] * ((fits | scorable) & self._unseen_twice).bit_count()
            + w["unseen_scorable"] * (scorable & unseen).bit_count()
            + w["shown_scorable"] * (scorable & self._shown).bit_count()
            + w["waste_buildable"] * (fits & self._near_top[waste]).bit_count()
            + w["waste_scorable"] * (scorable & self._near_top[waste]).bit_count()
            + w["head_fits"] * (heads & fits).bit_count()
            + w["head_nearly_fits"] * (heads & followers_in_suit(fits & unseen)).bit_count()
            + w["covered_fits"] * (covered & fits).bit_count()
            + w["covered_scorable"] * (covered & scorable).bit_count()
            + w["covered_takes_head"] * (heads & followers_in_suit(covered)).bit_count()
        )

"""The judge for the games in which cards move singly, and build in suit."""

from collections.abc import Sequence
from itertools import pairwise

from .judge import HEIGHT, Judge
from .layout import Layout, followers_in_suit, set_of


class SingleCardsJudge(Judge):
    """Keep spaces, keep the waste short, and put no awkward card on an urgent one."""

    followers = staticmethod(followers_in_suit)

    def _assess_cards(self) -> None:
        w, unseen, talon = self._weights, self.unseen, self.start.talon
        in_tableau = list(map(b"".join(self.start.tableau).count, range(52)))
        in_waste = list(map(talon.count, range(52)))
        near_top, nearness = [0.0] * 52, 1.0
        for card in reversed(talon):
            near_top[card] += nearness
            nearness *= 0.8

        self._unseen_twice = set_of(card for card in range(52) if unseen[card] > 1)
        self._urgency: list[float] = []
        self._awkwardness: list[float] = []
        self._at_bottom: list[float] = []
        self._as_only_run: list[float] = []
        self._on_top: list[float] = []
        for card, soon in enumerate(self._how_soon_wanted(in_tableau, in_waste)):
            height, low = HEIGHT[card], 1 - card % 13 / 12
            ace, king = card % 13 == 0, card % 13 == 12
            base_shown = not king and in_tableau[card + 1] > 0
            bases_unseen = 0 if king else unseen[card + 1]
            self._urgency.append(
                w["urgent_soon"] * soon
                + w["urgent_low"] * low
                + w["urgent_lowest"] * low * low * low
                + w["urgent_only_copy"] * (in_tableau[card] == 1)
                + w["urgent_unseen_twins"] * unseen[card]
            )
            self._awkwardness.append(
                1
                + w["awkward_height"] * height
                + w["awkward_king"] * king
                + w["awkward_soon"] * soon
                + w["awkward_base_shown"] * base_shown
                + w["awkward_bases_unseen"] * bases_unseen
            )
            self.in_talon.append(
                w["waste_card"]
                + w["waste_height"] * height
                + w["waste_middle"] * height * height
                + w["waste_king"] * king
                + w["waste_soon"] * soon
                + w["waste_base_shown"] * base_shown
                + w["waste_bases_unseen"] * bases_unseen
                + w["waste_unseen_twins"] * unseen[card]
                + w["waste_twins"] * (in_waste[card] - 1)
            )
            self._at_bottom.append(w["bottom_height"] * height + w["bottom_king"] * king)
            self._as_only_run.append(
                w["run"]
                + w["run_height"] * height
                + w["run_king"] * king
                + w["run_soon"] * soon
                + w["run_base_shown"] * base_shown
                + w["run_bases_unseen"] * bases_unseen
            )
            on_top, home = (
                w["top_height"] * height + w["top_soon"] * soon,
                w["home_height"] * height,
            )
            if not ace:
                on_top += w["top_followers_unseen"] * unseen[card - 1]
                on_top += w["top_followers_in_waste"] * near_top[card - 1]
                on_top += w["top_followers_shown"] * in_tableau[card - 1]
                home += w["home_followers_unseen"] * unseen[card - 1]
                home += w["home_followers_in_waste"] * in_waste[card - 1]
            self._on_top.append(on_top)
            between = [home] * (self.rules.decks - 2)
            self.at_home.append([home + w["home_first"], *between, home + w["home_last"]])
        self._waste_order = self._cost_of_each_waste_length()

    def _how_soon_wanted(self, in_tableau: list[int], in_waste: list[int]) -> list[float]:
        """More for a card that a foundation can soon reach, and that has few twins to stand in."""
        w, soon = self._weights, []
        for ace in range(0, 52, 13):
            reach, left_below = 0.0, 0
            for card in range(ace, ace + 13):
                shown = in_tableau[card] + in_waste[card]
                left = shown + self.unseen[card]
                reach, left_below = reach + left - left_below, left
                soon.append(reach / max(1, shown + w["unseen_twin"] * self.unseen[card]))
                if in_tableau[card]:
                    reach *= w["reach_past_tableau"]
                else:
                    reach *= w["reach_past_waste" if in_waste[card] else "reach_past_stock"]
        return soon

    def _cost_of_each_waste_length(self) -> list[float]:
        """What the order of the waste costs."""
        w, waste = self._weights, self.start.talon
        costs, order, near_top = [0.0], 0.0, 0.0
        for at, card in enumerate(waste):
            if at and abs(card - waste[at - 1]) == 1 and card // 13 == waste[at - 1] // 13:
                order += w["waste_neighbours"]
            order += w["waste_covers"] * near_top * self._awkwardness[card]
            near_top = near_top * w["waste_nearness"] + self._urgency[card]
            length = w["waste_length"] * (at + 1) * (at + 1) / 100
            costs.append(order + w["waste_near_top"] * near_top + length)
        return costs

    def pile_cost(self, pile: bytes) -> float:
        w, urgency = self._weights, self._urgency
        if not pile:
            return w["space"]
        cost = w["tableau_card"] * len(pile) + self._at_bottom[pile[0]] + self._on_top[pile[-1]]
        # The urgency of the run that has been reached, and of all the cards under that run.
        in_run, buried = urgency[pile[0]], 0.0
        breaks, beneath = 0, 0
        for base, card in pairwise(pile):
            beneath |= 1 << base
            if card + 1 == base and base % 13:
                cost += w["in_sequence"] + w["within_sequence"] * in_run
                if breaks:
                    cost += w["sequence_over_break"] + w["under_sequence"] * buried
            else:
                blocks = w["break"] + w["under_break"] * buried + w["just_under_break"] * in_run
                cost += self._awkwardness[card] * blocks
                if beneath & (1 << card) - (1 << card - card % 13):
                    cost += w["reversed" if card - 1 == base else "over_own_suit"]
                in_run, buried, breaks = 0, buried + in_run, breaks + 1
            in_run += urgency[card]
        if not breaks:
            return cost + self._as_only_run[pile[0]]
        return cost + w["one_break"] * (breaks == 1) + w["two_breaks"] * (breaks == 2)

    def prospects(
        self, layout: Layout, places: Sequence[int], tops: int, scorable: int, spaces: int
    ) -> float:
        w, playable = self._weights, followers_in_suit(tops) | scorable
        return (
            self._waste_order[len(layout.talon)]
            + w["first_space"] * (spaces > 0)
            + w["second_space"] * (spaces > 1)
            + w["third_space"] * (spaces > 2)
            + w["unseen_playable"] * (playable & self._unseen_cards).bit_count()
            + w["unseen_playable"] * (playable & self._unseen_twice).bit_count()
            + w["unseen_scorable"] * (scorable & self._unseen_cards).bit_count()
            + w["different_tops"] * tops.bit_count()
        )

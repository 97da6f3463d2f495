"""What each card costs in each place, in the games in which cards move singly."""

from collections.abc import Mapping

from .census import Census
from .judge import HEIGHT


class CardCosts:
    """Each list is by card. A base is a card that it builds on; a follower builds on it."""

    def __init__(self, weights: Mapping[str, float], census: Census) -> None:
        self._weights, self._census = weights, census
        self._soon = self._how_soon_wanted()
        cards = range(52)
        self.urgency = list(map(self._urgency, cards))
        self.awkwardness = list(map(self._awkwardness, cards))
        self.in_waste = list(map(self._in_waste, cards))
        self.at_bottom = list(map(self._at_bottom, cards))
        self.as_only_run = list(map(self._as_only_run, cards))
        self.on_top = list(map(self._on_top, cards))
        self.at_home = list(map(self._at_home, cards))

    def _how_soon_wanted(self) -> list[float]:
        """More for a card that a foundation can soon reach, and that has few twins to stand in."""
        w, census, soon = self._weights, self._census, []
        for ace in range(0, 52, 13):
            reach = 0.0
            for card in range(ace, ace + 13):
                reach += census.wanted[card]
                shown = census.in_tableau[card] + census.in_waste[card]
                soon.append(reach / max(1, shown + w["unseen_twin"] * census.unseen[card]))
                if census.in_tableau[card]:
                    reach *= w["reach_past_tableau"] + w["reach_past_free"] * census.freedom[card]
                else:
                    reach *= w["reach_past_waste" if census.in_waste[card] else "reach_past_stock"]
        return soon

    def _urgency(self, card: int) -> float:
        w, census, low = self._weights, self._census, 1 - card % 13 / 12
        return (
            w["urgent_soon"] * self._soon[card]
            + w["urgent_low"] * low
            + w["urgent_lowest"] * low * low * low
            + w["urgent_only_copy"] * (census.in_tableau[card] == 1)
            + w["urgent_unseen_twins"] * census.unseen[card]
            + w["urgent_waste_twins"] * census.in_waste[card]
            + w["urgent_gap"] * census.gap[card]
            + w["urgent_lag"] * census.lag[card]
        )

    def _awkwardness(self, card: int) -> float:
        w, census = self._weights, self._census
        cost = (
            1
            + w["awkward_height"] * HEIGHT[card]
            + w["awkward_soon"] * self._soon[card]
            + w["awkward_gap"] * census.gap[card]
        )
        if card % 13 == 12:
            return cost + w["awkward_king"]
        return (
            cost
            + w["awkward_base_shown"] * (census.in_tableau[card + 1] > 0)
            + w["awkward_base_free"] * census.freedom[card + 1]
            + w["awkward_bases_unseen"] * census.unseen[card + 1]
        )

    def _in_waste(self, card: int) -> float:
        w, census, height = self._weights, self._census, HEIGHT[card]
        cost = (
            w["waste_card"]
            + w["waste_height"] * height
            + w["waste_middle"] * height * height
            + w["waste_soon"] * self._soon[card]
            + w["waste_gap"] * census.gap[card]
            + w["waste_lag"] * census.lag[card]
            + w["waste_twins"] * (census.in_waste[card] - 1)
            + w["waste_shown_twins"] * census.in_tableau[card]
            + w["waste_unseen_twins"] * census.unseen[card]
            + w["waste_twin_free"] * census.freedom[card]
        )
        if card % 13:
            cost += w["waste_followers_unseen"] * census.unseen[card - 1]
            cost += w["waste_followers_in_waste"] * census.in_waste[card - 1]
        if card % 13 == 12:
            return cost + w["waste_king"]
        return (
            cost
            + w["waste_base_shown"] * (census.in_tableau[card + 1] > 0)
            + w["waste_bases_in_waste"] * census.in_waste[card + 1]
            + w["waste_bases_unseen"] * census.unseen[card + 1]
        )

    def _at_bottom(self, card: int) -> float:
        w = self._weights
        return w["bottom_height"] * HEIGHT[card] + w["bottom_king"] * (card % 13 == 12)

    def _as_only_run(self, card: int) -> float:
        w, census = self._weights, self._census
        cost = (
            w["run"]
            + w["run_height"] * HEIGHT[card]
            + w["run_soon"] * self._soon[card]
            + w["run_gap"] * census.gap[card]
        )
        if card % 13 == 12:
            return cost + w["run_king"]
        return (
            cost
            + w["run_base_shown"] * (census.in_tableau[card + 1] > 0)
            + w["run_base_free"] * census.freedom[card + 1]
            + w["run_bases_unseen"] * census.unseen[card + 1]
        )

    def _on_top(self, card: int) -> float:
        w, census = self._weights, self._census
        cost = (
            w["top_height"] * HEIGHT[card]
            + w["top_soon"] * self._soon[card]
            + w["top_gap"] * census.gap[card]
        )
        if card % 13:
            cost += w["top_followers_unseen"] * census.unseen[card - 1]
            cost += w["top_followers_in_waste"] * census.near_waste_top[card - 1]
            cost += w["top_followers_shown"] * census.in_tableau[card - 1]
        return cost

    def _at_home(self, card: int) -> float:
        w, census = self._weights, self._census
        cost = (
            w["home_height"] * HEIGHT[card]
            + w["home_lag"] * census.lag[card]
            + w["home_shown_twins"] * census.in_tableau[card]
            + w["home_waste_twins"] * census.in_waste[card]
        )
        if card % 13:
            cost += w["home_followers_unseen"] * census.unseen[card - 1]
            cost += w["home_followers_in_waste"] * census.in_waste[card - 1]
            cost += w["home_followers_shown"] * census.in_tableau[card - 1]
        return cost

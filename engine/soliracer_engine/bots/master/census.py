"""Where the copies of each card are, in the games that build in suit."""

from .layout import Layout, followers_in_suit


class Census:
    """Each list is by card."""

    def __init__(self, layout: Layout, unseen: list[int]) -> None:
        self.unseen = unseen
        self.in_tableau = list(map(b"".join(layout.tableau).count, range(52)))
        self.in_waste = list(map(layout.talon.count, range(52)))

        self.near_waste_top, nearness = [0.0] * 52, 1.0
        for card in reversed(layout.talon):
            self.near_waste_top[card] += nearness
            nearness *= 0.8

        self.freedom = [0.0] * 52
        """Of the freest copy in the tableau: 1, halved for each run that lies on it."""
        for pile in layout.tableau:
            freedom = 1.0
            for at in reversed(range(len(pile))):
                self.freedom[pile[at]] = max(self.freedom[pile[at]], freedom)
                if at and not followers_in_suit(1 << pile[at - 1]) >> pile[at] & 1:
                    freedom /= 2

        self.wanted: list[int] = []
        """How many foundations take this card next."""
        self.gap: list[float] = []
        """The ranks, in sixes, that the nearest foundation must climb to take it."""
        self.lag: list[float] = []
        """The same for the lowest foundation."""
        for ace in range(0, 52, 13):
            self._count_suit(ace)

    def _count_suit(self, ace: int) -> None:
        left_below, nearest, lowest = 0, ace, ace
        for card in range(ace, ace + 13):
            left = self.in_tableau[card] + self.in_waste[card] + self.unseen[card]
            if left > left_below:
                nearest, lowest = card, lowest if left_below else card
            self.wanted.append(left - left_below)
            self.gap.append((card - nearest) / 6)
            self.lag.append((card - lowest) / 6 if left else 0)
            left_below = left

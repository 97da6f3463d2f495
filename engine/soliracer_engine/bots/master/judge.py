"""What a layout costs: less, the better its chances. The weights come from tools/master.

Costs use only arithmetic that IEEE 754 rounds in one way, so they are the same on any machine.
That rules out `**` and the built-in `sum` on floats.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from ...rules import Rules
from .layout import Layout, count_unseen, set_of

HEIGHT = [(card % 13 - 6) / 6 for card in range(52)]
"""A card's rank, from -1 for an Ace to 1 for a King."""


class Judge(ABC):
    """Judges the layouts that a search from `start` can reach.

    A line pays `step` for each step and `at_home[card][copy]` for each card that it scores, and is
    refunded `in_talon[card]` for each that it takes from the talon. The layout at its end costs
    the `pile_cost` of each pile, and its `prospects`.
    """

    followers: Callable[[int], int]

    def __init__(self, rules: Rules, start: Layout, whole_stock: bool, weights: str) -> None:
        self.rules, self.start, self.whole_stock = rules, start, whole_stock
        self.unseen = count_unseen(rules, start)
        self._unseen_cards = set_of(card for card in range(52) if self.unseen[card] > 0)
        face_down = 0 if rules.face_up is None else sum(rules.piles) - len(rules.piles)
        stock = 0 if whole_stock else rules.cards - sum(rules.piles)
        earliness = sum(self.unseen) / max(face_down + stock, 1)
        self._weights = {
            name: late + earliness * (early - late) for name, early, late in _read_weights(weights)
        }
        self.step = self._weights["step"]
        self.in_talon: list[float] = []
        self.at_home: list[list[float]] = []
        self._assess_cards()

    @abstractmethod
    def _assess_cards(self) -> None:
        """Fill `in_talon` and `at_home`, and whatever else depends on `start` alone."""

    @abstractmethod
    def pile_cost(self, pile: bytes) -> float: ...

    @abstractmethod
    def prospects(
        self, layout: Layout, places: Sequence[int], tops: int, scorable: int, spaces: int
    ) -> float:
        """The cost of how the piles fit together. `places` are those in reach in the talon."""


@cache
def _read_weights(name: str) -> list[tuple[str, float, float]]:
    """Each weight's value before any card has been turned up or drawn, and after the last."""
    text = (Path(__file__).parent / "weights" / f"{name}.txt").read_text()
    rows = map(str.split, text.splitlines()[1:])
    return [(weight, float(early), float(late)) for weight, early, late, _nudge in rows]

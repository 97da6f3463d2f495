"""A view as the arrays that the training environment returns."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import Space, spaces

from soliracer_engine import Rules, View
from soliracer_engine.cards import DECK, FACE_DOWN, RANKS

Observation: TypeAlias = dict[str, Any]

INT8 = np.dtype(np.int8)
_NO_LIMIT = -1
_code_of = {card: code for code, card in enumerate((None, *DECK, FACE_DOWN))}.__getitem__


def deepest_pile(rules: Rules) -> int:
    if rules.clears:
        return max(rules.piles)
    if rules.moves == "group":
        return rules.cards
    # A whole run may be built on a King that was dealt, and Spider deals again and again.
    rows = rules.stock_size // len(rules.piles) if rules.family == "spider" else 0
    return max(*rules.piles, 1) + len(RANKS) - 1 + rows * len(RANKS)


class Observer:
    """It keeps the last view's arrays, and rewrites only the parts that a move has changed."""

    def __init__(self, rules: Rules) -> None:
        piles, depth, stock = len(rules.piles), deepest_pile(rules), rules.stock_size
        waste = {"golf": rules.cards, "spider": 0}.get(rules.family, stock)
        self._suits = "" if rules.clears else rules.suits
        homes = len(self._suits), rules.cards // len(RANKS) // len(rules.suits)
        boxes: dict[str, Space[Any]] = {
            "tableau": spaces.Box(0, _code_of(FACE_DOWN), (piles, depth), np.int8)
        }
        if rules.cells:
            boxes["cells"] = spaces.Box(0, len(DECK), (rules.cells,), np.int8)
        if self._suits:
            boxes["foundations"] = spaces.Box(0, len(RANKS), homes, np.int8)
        if stock:
            # A redeal in Golf takes the cleared cards back too.
            most = stock if rules.options.redeals == 0 else waste
            boxes["stock"] = spaces.Box(0, most, (1,), np.int32)
        if waste:
            boxes["waste"] = spaces.Box(0, len(DECK), (waste,), np.int8)
            boxes["redeals"] = spaces.Box(_NO_LIMIT, rules.options.redeals or 0, (1,), np.int32)
        self.space: Space[Any] = spaces.Dict(boxes)
        self._absent = {"waste", "foundations", "stock", "redeals"} - boxes.keys()
        self._tableau_shape, self._waste_size = (piles, depth), waste
        self._piles, self._waste = [bytes(depth)] * piles, bytes(waste)
        self._foundations = np.zeros(homes, np.int8)
        self._stock = np.zeros(1, np.int32)
        self._redeals = np.zeros(1, np.int32)
        self._last = View(((),) * piles, (), 0, 0, {}, 0, False)

    def observe(self, view: View) -> Observation:
        """The arrays are the caller's own."""
        last, self._last = self._last, view
        # The engine leaves what did not change as the same objects.
        if view.tableau is not last.tableau:
            for number, pile in enumerate(view.tableau):
                if pile is not last.tableau[number]:
                    self._piles[number] = _top_first(pile, self._tableau_shape[1])
        if view.waste is not last.waste:
            self._waste = _top_first(view.waste, self._waste_size)
        if view.foundations is not last.foundations and self._suits:
            self._foundations[:] = [view.foundations[suit] for suit in self._suits]
        self._stock[0] = view.stock
        if view.redeals != last.redeals:
            self._redeals[0] = _NO_LIMIT if view.redeals is None else view.redeals
        arrays = {
            "tableau": np.ndarray(self._tableau_shape, INT8, bytearray().join(self._piles)),
            "waste": np.frombuffer(bytearray(self._waste), INT8),
            "foundations": self._foundations.copy(),
            "stock": self._stock.copy(),
            "redeals": self._redeals.copy(),
        }
        for key in self._absent:
            del arrays[key]
        if view.cells:
            arrays["cells"] = np.frombuffer(bytearray(map(_code_of, view.cells)), INT8)
        return arrays


def _top_first(pile: Sequence[str], length: int) -> bytes:
    return bytes(map(_code_of, pile[::-1])).ljust(length, b"\0")

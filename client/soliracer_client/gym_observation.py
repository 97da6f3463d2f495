"""A view as the arrays that the training environment returns."""

from typing import Any, TypeAlias

import numpy as np
from gymnasium import Space, spaces

from soliracer_engine import Rules, View
from soliracer_engine.cards import DECK, FACE_DOWN, RANKS, SUITS
from soliracer_engine.view import Pile

Observation: TypeAlias = dict[str, Any]

INT8 = np.dtype(np.int8)
_NO_LIMIT = -1
# 0 is no card.
_code_of = {card: code for code, card in enumerate((*DECK, FACE_DOWN), start=1)}.__getitem__


class Observer:
    """It keeps the last view's arrays, and rewrites only the parts that a move has changed."""

    def __init__(self, rules: Rules) -> None:
        piles, stock = len(rules.pile_sizes), rules.cards - sum(rules.pile_sizes)
        # A pile is at its deepest with a whole run built on the King that it was dealt.
        depth = max(rules.pile_sizes) + len(RANKS) - 1
        boxes: dict[str, Space[Any]] = {
            "tableau": spaces.Box(0, _code_of(FACE_DOWN), (piles, depth), np.int8),
            "waste": spaces.Box(0, len(DECK), (stock,), np.int8),
            "foundations": spaces.Box(0, len(RANKS), (len(SUITS), rules.decks), np.int8),
            "stock": spaces.Box(0, stock, (1,), np.int32),
            "redeals": spaces.Box(_NO_LIMIT, rules.options.redeals or 0, (1,), np.int32),
        }
        self.space: Space[Any] = spaces.Dict(boxes)
        self._tableau_shape, self._waste_size = (piles, depth), stock
        self._piles, self._waste = [bytes(depth)] * piles, bytes(stock)
        self._foundations = np.zeros((len(SUITS), rules.decks), np.int8)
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
        if view.foundations is not last.foundations:
            self._foundations[:] = [view.foundations[suit] for suit in SUITS]
        self._stock[0] = view.stock
        if view.redeals != last.redeals:
            self._redeals[0] = _NO_LIMIT if view.redeals is None else view.redeals
        return {
            "tableau": np.ndarray(self._tableau_shape, INT8, bytearray().join(self._piles)),
            "waste": np.frombuffer(bytearray(self._waste), INT8),
            "foundations": self._foundations.copy(),
            "stock": self._stock.copy(),
            "redeals": self._redeals.copy(),
        }


def _top_first(pile: Pile, length: int) -> bytes:
    return bytes(map(_code_of, pile[::-1])).ljust(length, b"\0")

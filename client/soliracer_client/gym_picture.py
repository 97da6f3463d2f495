"""A view as pixels, for the videos that training libraries record."""

import numpy as np
from numpy.typing import NDArray

from soliracer_engine import Rules, View
from soliracer_engine.cards import FACE_DOWN, RANKS, RED

Pixels = NDArray[np.uint8]

_WIDTH, _HEIGHT, _PITCH, _FAN = 26, 36, 30, 13
_FRAME_HEIGHT = 320
_FELT, _SLOT, _BACK, _FACE = (20, 100, 60), (15, 80, 48), (53, 96, 156), (255, 255, 255)
_RED_INK, _BLACK_INK = (192, 22, 22), (17, 17, 17)

# Five rows of dots each: an octal digit for a rank's three, and two for a suit's five or six.
_RANK_DOTS = "25755 71747 71717 55711 74717 74757 71111 75757 75717 72222 11157 25573 55655"
_SUIT_DOTS = {"C": "1616373704", "D": "0416371604", "H": "3337371604", "S": "0416372504"}


def _dots(digits: str, across: int) -> NDArray[np.bool_]:
    rows = np.array([int(row, 8) for row in map("".join, np.reshape(list(digits), (5, -1)))])
    dots: NDArray[np.bool_] = (rows[:, None] >> np.arange(across)[::-1] & 1).astype(bool)
    return dots.repeat(2, axis=0).repeat(2, axis=1)


_RANKS = {rank: _dots(digits, 3) for rank, digits in zip(RANKS, _RANK_DOTS.split(), strict=True)}
_SUITS = {suit: _dots(digits, 5) for suit, digits in _SUIT_DOTS.items()}


def pixels(rules: Rules, view: View) -> Pixels:
    """The stock, waste, cells and foundations above the tableau. A game's frames have one size."""
    homes = [
        RANKS[n - 1] + suit if n else None for suit, ns in view.foundations.items() for n in ns
    ]
    top_row = [FACE_DOWN if view.stock else None, *(view.waste[-1:] or [None]), *view.cells, *homes]
    places = rules.places or [(0, 2 * pile) for pile in range(len(view.tableau))]
    across = max(len(top_row), max(column for _, column in places) // 2 + 1)
    frame = np.full((_FRAME_HEIGHT, (across + 1) * _PITCH, 3), _FELT, np.uint8)
    left = _PITCH // 2
    for index, card in enumerate(top_row):
        _draw(frame, left + index * _PITCH, 4, card)
    for (row, column), pile in zip(places, view.tableau, strict=True):
        x, y = left + column * _PITCH // 2, _HEIGHT + 14 + row * _HEIGHT // 2
        fan = min(_FAN, (_FRAME_HEIGHT - y - _HEIGHT) // max(len(pile), 1))
        if not rules.places:
            _draw(frame, x, y, None)
        for depth, card in enumerate(pile):
            _draw(frame, x, y + depth * fan, card)
    return frame


def _draw(frame: Pixels, x: int, y: int, card: str | None) -> None:
    area = frame[y : y + _HEIGHT, x : x + _WIDTH]
    area[:] = _SLOT
    if card:
        area[1:-1, 1:-1] = _BACK if card == FACE_DOWN else _FACE
    if card and card != FACE_DOWN:
        ink = _RED_INK if card in RED else _BLACK_INK
        area[2:12, 3:9][_RANKS[card[0]]] = area[2:12, 13:23][_SUITS[card[1]]] = ink

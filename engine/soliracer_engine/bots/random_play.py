"""The `random` bot: the floor that any other should beat."""

import random

from ..cards import FACE_DOWN
from .turn import Turn

PATIENCE_MOVES = 200


class RandomPlay:
    """Plays any legal move, and resigns after `PATIENCE_MOVES` without progress.

    It uses the global generator, which the arena seeds for each deal. So its scores repeat there,
    while two of them in a live race play differently.
    """

    def __init__(self, most_moves: int | None = None) -> None:
        self._least_left: int | None = None
        self._progress_seq = 0

    def __call__(self, board: Turn) -> str | None:
        view = board.view
        face_down = sum(pile.count(FACE_DOWN) for pile in view.tableau)
        # Without redeals a draw is progress too, since it cannot be repeated.
        stock = view.stock * (2 if board.options.redeals == 0 else 1)
        left = face_down + stock + len(view.waste) - view.score
        if self._least_left is None or left < self._least_left:
            self._least_left, self._progress_seq = left, board.seq
        if not board.legal or board.seq - self._progress_seq >= PATIENCE_MOVES:
            return None
        return random.choice(board.legal)

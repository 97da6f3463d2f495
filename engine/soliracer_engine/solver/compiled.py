"""The search of `beam`, run by the C in `native/`. Importing this fails where that is not built."""

from array import array
from collections.abc import Callable

from ..notation import DRAW, NAMES, REDEAL
from ..position import Position
from ._native import sweep
from .board import Layout
from .weights import Prices, Tuning

_END = b"\xff"
_MOVES = [*(name for names in NAMES for name in names), DRAW, REDEAL]


class CompiledSearch:
    """Visits the same boards as `Search`, in the same order."""

    def __init__(self, position: Position, keep_going: Callable[[], bool]) -> None:
        self.best_score = position.view.score
        self._best = b""
        self._keep_going = keep_going
        self._visits = 0
        rules, layout = position.rules, Layout(position)
        piles, waste, stock, home, redeals = layout.start
        self._game = (
            len(piles),
            rules.decks,
            rules.options.draw,
            -1 if redeals is None else redeals,
            rules.moves_runs,
            rules.shifts,
            _END.join((*piles, waste, stock, b"")),
            home,
            b"".join(bytes(bases).ljust(4, _END) for bases in layout.bases),
            layout.face,
            *map(bytes, (layout.arrives, layout.due, layout.earlier_copies)),
            *map(bytes, (layout.relieved, layout.needed)),
        )

    def best_line(self) -> list[str]:
        return [_MOVES[move] for move in self._best]

    def run(self, width: int, tuning: Tuning) -> bool:
        """Search once, and say whether a wider search could do better."""
        weights = array("i", tuning.prices.flat() + (tuning.drift or Prices()).flat()).tobytes()
        drifts = tuning.drift is not None
        score, line, self._visits, pruned = sweep(
            self._game, weights, drifts, tuning.effort, width, self._visits, self._keep_going
        )
        if score > self.best_score:
            self.best_score, self._best = score, line
        return pruned

"""The search of `beam`, run by the compiled core."""

from array import array
from collections.abc import Callable
from functools import lru_cache
from itertools import chain, repeat
from struct import iter_unpack

from .. import core
from ..position import Position
from .board import Step
from .layout import Layout, hidden_counts
from .weights import Prices, Tuning


class CompiledSearch:
    """Visits the same boards as `Search`, in the same order."""

    def __init__(self, position: Position, keep_going: Callable[[], bool]) -> None:
        view, layout = position.view, Layout(position)
        self.best_score = view.score
        self.visits = 0
        self._best = b""
        self._keep_going = keep_going
        spots = zip(chain(hidden_counts(position), repeat(0)), layout.spots, strict=False)
        self._layout = (
            core.packed(position.rules),
            b"".join(b"%c%b\xff" % spot for spot in spots),
            layout.home,
            view.score,
            -1 if view.redeals is None else view.redeals,
            len(layout.face),
            *map(bytes, (layout.face, layout.arrives, layout.due, layout.earlier_copies)),
            *map(bytes, (layout.relieved, layout.needed)),
        )

    def best_line(self) -> list[Step]:
        return list(iter_unpack("4B", self._best))

    def run(self, width: int, tuning: Tuning, wins_only: bool) -> bool | None:
        from ..core._native import sweep

        score, line, self.visits, pruned = sweep(
            self._layout, *_packed(tuning), width, wins_only, self.visits, self._keep_going
        )
        if score > self.best_score:
            self.best_score, self._best = score, line
        return pruned


@lru_cache(maxsize=256)
def _packed(tuning: Tuning) -> tuple[bytes, bool, int, int]:
    weights = array("i", tuning.prices.flat() + (tuning.drift or Prices()).flat())
    return weights.tobytes(), tuning.drift is not None, tuning.effort, tuning.last_effort

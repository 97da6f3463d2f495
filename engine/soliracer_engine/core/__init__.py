"""The optional compiled core: legal moves, the solver's search and a view's changes, in C.

The Python engine is the reference and the only judge. The tests hold the core equal to it.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import get_args

from ..cards import DECK
from ..changes import OTHER_FIELDS, Changes, changes
from ..moves import DRAW, FOUNDATION, MAX_PILES, NAMES, REDEAL, SPOTS
from ..rules import Builds, EmptyTakes, Family, Moves, Rules
from ..view import View

try:
    from . import _native
except ImportError:
    COMPILED = False
else:
    COMPILED = True

_NAMES = (*(name for names in NAMES for name in names), DRAW, REDEAL)
# hatch_build.py leaves this in place of the core.
_FAILURE = Path(__file__).with_name("failure.txt")


def compiled_changes() -> Callable[[View, View], Changes]:
    piles, fields = (*SPOTS[:MAX_PILES], "w"), ("tableau", "waste", *OTHER_FIELDS)
    return partial(_native.changes, piles, fields)


view_changes = compiled_changes() if COMPILED else changes


def describe() -> str:
    """One line that says whether this install has the core, and if not, why."""
    if COMPILED:
        return "compiled core: yes"
    why = _FAILURE.read_text("utf-8") if _FAILURE.exists() else "it was not built for this Python"
    return (
        f"compiled core: no ({why}), so the solver is over 100 times slower. "
        "Install a C compiler and Python's headers, then install Soliracer again."
    )


@lru_cache(maxsize=256)
def packed(rules: Rules) -> bytes:
    """A declaration as the `Rules` of rules.h."""
    covers = (*rules.covered_by, *[()] * MAX_PILES)[:MAX_PILES]
    return bytes(
        (
            get_args(Family).index(rules.family),
            get_args(Builds).index(rules.builds),
            get_args(Moves).index(rules.moves),
            get_args(EmptyTakes).index(rules.empty_takes),
            len(rules.piles),
            rules.cells,
            min(rules.options.draw, rules.cards),
            rules.shifts,
            rules.wraps,
            bool(rules.rows),
            rules.winning_score,
            *map(rules.deck.count, DECK),
            *(pile for over in covers for pile in (*over, FOUNDATION, FOUNDATION)[:2]),
        )
    )


def legal_moves(rules: Rules, view: View) -> list[str]:
    """Every legal move but undo in a game that is not yet won, where `COMPILED`."""
    return _native.legal_moves(
        packed(rules),
        _NAMES,
        view.tableau,
        view.waste,
        view.stock,
        view.redeals,
        view.foundations,
        view.cells,
    )

"""A search for a win that sees every card, hidden ones too.

It runs beam searches one after another, each wider than the last and with a slightly different
tuning, so an easy deal is won at once and a hard one gets all the time there is. It prunes, so
finding no win proves nothing.
"""

from collections.abc import Callable
from functools import reduce
from itertools import count

import msgspec

from ..position import Position
from .beam import Search
from .tidy import tidied
from .tunings import best_tuning
from .weights import Tuning

try:
    from .compiled import CompiledSearch
except ImportError:
    COMPILED = False
else:
    COMPILED = True

WORK_PER_SECOND = 20_000 if COMPILED else 400
"""Roughly what a slow core does in this install, for choosing a budget."""

_FIRST_WIDTH = 2
# Bounds the memory of a long search.
_MAX_WIDTH = 2_000


class Solution(msgspec.Struct, frozen=True):
    """The best line found: its moves, the score that they reach, and whether that is a win."""

    won: bool
    score: int
    moves: tuple[str, ...]


def solve(position: Position, keep_going: Callable[[], bool]) -> Solution:
    """Look for a win from `position` until one is found or `keep_going()` is false.

    `keep_going` is called after each small, fixed amount of work, so a caller can watch a clock
    or count the calls; the same number of calls always gives the same result.
    """
    return solve_by(best_tuning, position, keep_going)


def solve_within(position: Position, work: int) -> Solution:
    """`solve`, with at most so many units of work. Every machine gives the same result."""
    done = count(1)
    return solve(position, lambda: next(done) < work)


def solve_by(
    tunings: Callable[[Position, int], Tuning], position: Position, keep_going: Callable[[], bool]
) -> Solution:
    """`solve`, with the tuning that `tunings` gives for each attempt."""
    search = CompiledSearch(position, keep_going) if COMPILED else Search(position, keep_going)
    width = _FIRST_WIDTH
    for attempt in count():
        if not search.run(width, tunings(position, attempt)):
            break
        width = min(width + (width + 1) // 2, _MAX_WIDTH)
    moves = tidied(position, search.best_line())
    # What a line is said to reach rests on the rules, not on the search.
    end = reduce(Position.play, moves, position)
    return Solution(won=end.status == "won", score=end.view.score, moves=moves)

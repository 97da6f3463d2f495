"""A search for a win that sees every card, hidden ones too.

It runs beam searches one after another, each wider than the last and with a slightly different
taste, so an easy deal is won at once and a hard one gets all the time there is. It prunes, so
finding no win proves nothing.
"""

from collections.abc import Callable
from itertools import count

import msgspec

from ..position import Position
from .beam import Search
from .costs import taste_for
from .tidy import tidied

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
    search = Search(position, keep_going)
    width = _FIRST_WIDTH
    for attempt in count():
        if not search.run(width, taste_for(position.rules, attempt)):
            break
        width = min(width + (width + 1) // 2, _MAX_WIDTH)
    return Solution(
        won=search.best_score == position.rules.cards,
        score=search.best_score,
        moves=tidied(position, search.best_line()),
    )

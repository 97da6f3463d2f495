"""A search for a win that sees every card, hidden ones too.

It runs beam searches one after another, each wider than the last and with slightly different
weights, so an easy deal is won at once and a hard one gets all the time there is. A sweep that
leaves no board out and finds no win proves that there is none.
"""

from collections.abc import Callable
from itertools import count
from math import ceil

import msgspec

from .. import core
from ..position import Position
from .beam import Search
from .compiled import CompiledSearch
from .tidy import tidied
from .tunings import nudged, tuning_name, tuning_named
from .weights import Tuning

COMPILED = core.COMPILED
WORK_PER_SECOND = 20_000 if COMPILED else 150
"""Roughly what a slow core does in this install, for choosing a budget."""

_FIRST_WIDTH = 2
# The first sweeps go on from dead ends too, so that a lost game still gets a good line.
_SWEEPS_FOR_SCORE = 4
# These bound the memory of a long search.
_MOST_BOARDS_IN_A_LAYER = 400_000
_MOST_BOARDS_IN_A_SWEEP = 4_000_000


class Solution(msgspec.Struct, frozen=True):
    """The best line found: its moves, the score that they reach, and whether that is a win.

    `unwinnable` says that no line without undo wins, which is more than that none was found.
    """

    won: bool
    score: int
    moves: tuple[str, ...]
    unwinnable: bool = False


def solve(position: Position, keep_going: Callable[[], bool]) -> Solution:
    """Look for a win from `position` until the matter is settled or `keep_going()` is false.

    `keep_going` is called after each small, fixed amount of work, so a caller can watch a clock
    or count the calls; the same number of calls always gives the same result.
    """
    search = CompiledSearch(position, keep_going) if COMPILED else Search(position, keep_going)
    exhausted = widen(search, tuning_named(tuning_name(position)))
    # What a line is said to reach rests on the rules, not on the search.
    moves, end = tidied(position, search.best_line())
    won = end.status == "won"
    # The search takes one order of piles for another, though a Spider deal tells them apart.
    saw_all = not (position.rules.family == "spider" and position.stock)
    return Solution(won, end.view.score, moves, unwinnable=exhausted and saw_all and not won)


def solve_within(position: Position, work: int) -> Solution:
    """`solve`, with at most so many units of work. Every machine gives the same result."""
    done = count(1)
    return solve(position, lambda: next(done) < work)


def widen(search: Search | CompiledSearch, tuning: Tuning) -> bool:
    """Run ever wider sweeps, and say whether one of them left no board out."""
    width, attempt = _FIRST_WIDTH, 0
    widest = _MOST_BOARDS_IN_A_LAYER // max(tuning.effort, tuning.last_effort)
    while True:
        before = search.visits
        pruned = search.run(width, nudged(tuning, attempt), attempt >= _SWEEPS_FOR_SCORE)
        if not pruned:
            return pruned is not None
        attempt += 1
        room = _MOST_BOARDS_IN_A_SWEEP / (search.visits - before)
        grown = ceil(width * min(tuning.growth, room))
        width = widest if attempt == tuning.narrow_sweeps else min(grown, widest)

"""The work of the reviews' child process: the last position of a game from which it finds a win.

Whatever comes before a winnable position is winnable, so it bisects. A search that fails proves
nothing, so it then bisects again, above the best so far, with more time for each search.
"""

import time
from bisect import bisect_right
from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from soliracer_engine import Options, Position, deal, solve
from soliracer_engine.notation import UNDO

FIRST_SHARE = 1 / 400
GROWTH = 3
# Of the budget, for a line that needs no undo.
LAST_SHARE = 1 / 10


class Finding(NamedTuple):
    winnable_until: int | None
    line: list[str]


def review_game(
    game: str, options: Options, seed: str, moves: list[str], solution: list[str], budget_s: float
) -> Finding:
    """`solution` is a win from the deal, or empty if none is known."""
    review = _Review(deal(game, seed, options), moves, budget_s)
    review.learn(review.positions[0], solution)
    review.search()
    until, line = review.best
    # What a review claims rests on the rules, not on the search.
    if until is not None and reduce(Position.play, line, review.positions[until]).status != "won":
        raise RuntimeError("A review's line does not win.")
    return review.best


def _cards(position: Position) -> object:
    view = position.view
    return view.tableau, view.waste, view.redeals, position.stock, position.face_down


def _undone(position: Position) -> Position:
    while position.view.undo:
        position = position.play(UNDO)
    return position


class _Review:
    def __init__(self, opening: Position, moves: list[str], budget_s: float) -> None:
        self.positions = list(accumulate(moves, Position.play, initial=opening))
        self.best = Finding(None, [])
        self._budget_s = budget_s
        self._began = time.process_time()
        self._wins: dict[object, tuple[Sequence[str], int]] = {}
        """For each position on a known win: the line, and how far along it that is."""
        # Moves that can be undone lose nothing, so one search serves a whole stretch of them.
        self._stretch_ends = [
            seq
            for seq, move in enumerate(moves)
            if move != UNDO and not self.positions[seq + 1].view.undo
        ] + [len(moves)]

    def learn(self, start: Position, line: Sequence[str]) -> None:
        """Take in a line, if it wins, and move the mark as far as it allows."""
        along = list(accumulate(line, Position.play, initial=start))
        if along[-1].status != "won":
            return
        self._wins |= {_cards(position): (line, index) for index, position in enumerate(along)}
        for seq in reversed(self._stretch_ends):
            if (win := self._known_win(self.positions[seq])) is not None:
                self.best = Finding(seq, win)
                return

    def _known_win(self, position: Position) -> list[str] | None:
        undos = 0
        while (known := self._wins.get(_cards(position))) is None:
            if not position.view.undo:
                return None
            position, undos = position.play(UNDO), undos + 1
        line, index = known
        return [UNDO] * undos + list(line[index:])

    def search(self) -> None:
        ends, each_s = self._stretch_ends, self._budget_s * FIRST_SHARE
        deadline = self._began + self._budget_s * (1 - LAST_SHARE)
        high = len(ends)
        while (low := self._unproven()) < len(ends) and (now := time.process_time()) < deadline:
            if low >= high:
                high, each_s = len(ends), each_s * GROWTH
            middle = (low + high - 1) // 2
            if not self._try(_undone(self.positions[ends[middle]]), min(now + each_s, deadline)):
                high = middle
        until, line = self.best
        if until is not None and UNDO in line:
            self._try(self.positions[until], time.process_time() + self._budget_s * LAST_SHARE)

    def _unproven(self) -> int:
        """The index of the first stretch from which no win is known."""
        until = self.best.winnable_until
        return 0 if until is None else bisect_right(self._stretch_ends, until)

    def _try(self, position: Position, deadline: float) -> bool:
        solution = solve(position, lambda: time.process_time() < deadline)
        self.learn(position, solution.moves)
        return solution.won

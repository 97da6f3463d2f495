"""The work of the reviews' child process: the last position of a game from which it finds a win.

Whatever comes before a winnable position is winnable, so it bisects with the solver. A search that
fails proves nothing, so it bisects again, above the best so far, with more time for each search.
Hints can win where the solver does not, so it also follows them from each position past the mark.
"""

import time
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from soliracer_engine import Options, Position, Solution, deal, solve
from soliracer_engine.bots.turn import turn_at
from soliracer_engine.moves import UNDO

from .advising import new_adviser
from .lines import needed_first, rejoined, shows_a_card, wins

FIRST_SHARE = 1 / 400
GROWTH = 3
# Of the budget: for the solver before the hints are followed, after that, and for a line that
# needs no undo.
EARLY_SHARE, LATE_SHARE, LAST_SHARE = 0.5, 0.4, 0.1


class Finding(NamedTuple):
    winnable_until: int | None
    line: list[str]


class Budget(NamedTuple):
    """Seconds of processor time. Following hints seldom needs all of its own."""

    solver_s: float
    hints_s: float


def review_game(
    game: str, options: Options, seed: str, moves: list[str], solution: list[str], budget: Budget
) -> Finding:
    """`solution` is a win from the deal, or empty if none is known."""
    review = _Review(deal(game, seed, options), moves, budget.solver_s * FIRST_SHARE)
    review.learn(review.positions[0], solution)
    review.bisect(_after(budget.solver_s * EARLY_SHARE))
    review.follow_hints(_after(budget.hints_s))
    review.bisect(_after(budget.solver_s * LATE_SHARE))
    until, line = review.best
    if until is not None and UNDO in line:
        review.solve(review.positions[until], _after(budget.solver_s * LAST_SHARE))
        until, line = review.best
    if until is None:
        return review.best
    position = review.positions[until]
    # What a review claims rests on the rules, not on the search.
    if not wins(position, line):
        raise RuntimeError("A review's line does not win.")
    return Finding(until, needed_first(position, line))


def review_relaxed_game(
    game: str, options: Options, seed: str, moves: list[str], solution: list[str], budget: Budget
) -> Finding:
    """Any move could be taken back, so it looks only at those that stand, as if they were final."""
    standing: list[int] = []
    for seq, move in enumerate(moves):
        if move == UNDO:
            standing.pop()
        else:
            standing.append(seq)
    kept = [moves[seq] for seq in standing]
    until, line = review_game(game, options, seed, kept, solution, budget)
    # The last time that the game was at that position.
    return Finding(None if until is None else [*standing, len(moves)][until], line)


def _after(seconds: float) -> float:
    return time.process_time() + seconds


def _cards(position: Position) -> object:
    view = position.view
    return view.tableau, view.cells, view.waste, view.redeals, position.stock, position.face_down


def _undone(position: Position) -> Position:
    while position.view.undo:
        position = position.play(UNDO)
    return position


class _Review:
    def __init__(self, opening: Position, moves: list[str], each_s: float) -> None:
        self.positions = list(accumulate(moves, Position.play, initial=opening))
        self.best = Finding(None, [])
        self._moves, self._each_s = moves, each_s
        self._wins: dict[object, tuple[Sequence[str], int]] = {}
        """For each position on a known win: the line, and how far along it that is."""
        self._hints_lose: set[object] = set()
        # Moves that can be undone lose nothing, so one search serves a whole stretch of them.
        self._stretch_ends = [
            seq
            for seq, move in enumerate(moves)
            if move != UNDO and not self.positions[seq + 1].view.undo
        ] + [len(moves)]
        self._lost_from = len(self._stretch_ends)
        """The first stretch that is proved to have no win."""

    def learn(self, start: Position, line: Sequence[str]) -> None:
        """Take in a line, if it wins, and move the mark as far as it allows."""
        if not wins(start, line):
            return
        self._remember(start, line)
        self._carry_on()
        for seq in reversed(self._stretch_ends):
            if (win := self._known_win(self.positions[seq])) is not None:
                self.best = Finding(seq, win)
                return

    def _remember(self, start: Position, line: Sequence[str]) -> None:
        along = accumulate(line, Position.play, initial=start)
        self._wins |= {_cards(position): (line, index) for index, position in enumerate(along)}

    def _carry_on(self) -> None:
        """From the last position on a known win, follow the game for as long as it spoils none."""
        known = [seq for seq, at in enumerate(self.positions) if _cards(at) in self._wins]
        if not known:
            return
        seq = known[-1]
        line = self._known_win(self.positions[seq]) or []
        rest: Sequence[str] | None = line
        while seq < len(self._moves) and rest is not None:
            if (rest := rejoined(self.positions[seq + 1], self._moves[seq], rest)) is not None:
                seq, line = seq + 1, list(rest)
        self._remember(self.positions[seq], line)

    def _known_win(self, position: Position) -> list[str] | None:
        undos = 0
        while (known := self._wins.get(_cards(position))) is None:
            if not position.view.undo:
                return None
            position, undos = position.play(UNDO), undos + 1
        line, index = known
        return [UNDO] * undos + list(line[index:])

    def bisect(self, deadline: float) -> None:
        high = self._lost_from
        while (low := self._unproven()) < self._lost_from and time.process_time() < deadline:
            if low >= high:
                high, self._each_s = self._lost_from, self._each_s * GROWTH
            middle = (low + high - 1) // 2
            start = _undone(self.positions[self._stretch_ends[middle]])
            solution = self.solve(start, min(_after(self._each_s), deadline))
            if not solution.won:
                high = middle
            if solution.unwinnable:
                self._lost_from = middle

    def _unproven(self) -> int:
        """The index of the first stretch from which no win is known."""
        until = self.best.winnable_until
        return 0 if until is None else bisect_right(self._stretch_ends, until)

    def solve(self, position: Position, deadline: float) -> Solution:
        solution = solve(position, lambda: time.process_time() < deadline)
        self.learn(position, solution.moves)
        return solution

    def follow_hints(self, deadline: float) -> None:
        """From each position past the mark, the nearest first."""
        open_until = self._stretch_ends[self._lost_from - 1] if self._lost_from else -1
        for seq, position in enumerate(self.positions[: open_until + 1]):
            until = self.best.winnable_until
            if until is None or seq > until:
                self.learn(position, self._hinted(position, seq, deadline))

    def _hinted(self, position: Position, seq: int, deadline: float) -> list[str]:
        """The moves of a player who asks for a hint every time, as far as they may yet win."""
        adviser, line, afresh = new_adviser(), list[str](), True
        passed = set()
        while position.status == "playing" and time.process_time() < deadline:
            # With no redeal to remember, a new card leaves the adviser as a new one would be.
            if afresh and position.rules.options.redeals == 0:
                if _cards(position) in self._hints_lose:
                    break
                passed.add(_cards(position))
            if (move := adviser(turn_at(position, seq + len(line)))) is None:
                break
            line.append(move)
            afresh = shows_a_card(position, position := position.play(move))
        if position.status != "won":
            self._hints_lose |= passed
        return line

"""A beam search with one layer for each draw. core/beam.h is the same in C.

Boards in a layer have seen equally much of the stock, so their costs compare fairly. Within a
layer the search is best first; the cheapest boards that it meets draw, and form the next layer.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush, nsmallest
from operator import itemgetter
from typing import TypeAlias

from ..moves import CELL, WASTE
from ..position import Position
from .board import DRAW_STEP, REDEAL_STEP, Board, Move, Step
from .choices import choices
from .costs import Costs
from .dead_ends import is_dead_end
from .layout import Layout
from .weights import Tuning

BOARDS_PER_CALL = 32
# No win needs more passes than the stock has cards.
_PLENTY_OF_PASSES = 255

Line: TypeAlias = "tuple[Line, Step] | None"
Node = tuple[Board, Line]


class _Over(Exception):
    """The game is won, or the caller has had enough."""


class Search:
    """Remembers the best line over any number of runs."""

    def __init__(self, position: Position, keep_going: Callable[[], bool]) -> None:
        self.best_score = position.view.score
        self.visits = 0
        self._best: Line = None
        self._rules = rules = position.rules
        self._layout = layout = Layout(position)
        self._start = Board.at_start(position, layout)
        self._alike = bytes(face % 13 if rules.clears else face for face in layout.face).ljust(256)
        self._keep_going = keep_going

    def best_line(self) -> list[Step]:
        steps, line = [], self._best
        while line:
            line, step = line
            steps.append(step)
        return steps[::-1]

    def run(self, width: int, tuning: Tuning, wins_only: bool) -> bool | None:
        """Search once, and say whether boards were left out. None is for a win, or a stop.

        With `wins_only` it goes no further from a dead end, however much might be scored there.
        """
        self._wins_only = wins_only
        self._tuning = tuning
        self._pruned = False
        self._drawn: dict[object, int] = {}
        try:
            self._sweep(width)
        except _Over:
            return None
        return self._pruned

    def _sweep(self, width: int) -> None:
        view, tuning = self._start.position.view, self._tuning
        # With redeals there is always another layer: give up after two passes without a gain.
        patience = 2 * ((len(view.waste) + view.stock) // self._rules.options.draw + 2)
        beam: list[Node] = [(self._start, None)]
        self._costs = Costs(self._rules, self._layout, tuning, view.stock)
        fewest, idle = _to_do(self._start), 0
        while beam and (idle < patience or not self._pruned):
            stock = beam[0][0].position.view.stock
            if tuning.stage(stock) != self._costs.stage:
                self._costs = Costs(self._rules, self._layout, tuning, stock)
            effort = tuning.effort if _has_next_layer(beam[0][0]) else tuning.last_effort
            met = self._explore(beam, width * effort)
            if len(met) > width:
                self._pruned, met = True, nsmallest(width, met, key=itemgetter(0))
            beam = []
            for _, key, board, line in met:
                if board.position.view.redeals != 0:
                    self._drawn[key] = max(self._drawn.get(key, 0), _passes_left(board))
                beam += self._draw(board, line)
            if beam and view.redeals != 0:
                left = min(_to_do(board) for board, _ in beam)
                fewest, idle = (left, 0) if left < fewest else (fewest, idle + 1)

    def _draw(self, board: Board, line: Line) -> Iterator[Node]:
        if not board.position.stock:
            board, line = board.after(REDEAL_STEP), (line, REDEAL_STEP)
        while self._rules.family == "spider" and not all(board.position.view.tableau):
            _, free = self._costs.of(board)
            fills = [move for move in choices(board)[0] if not board.piles[move[1]][1]]
            if not fills:
                return
            changes = [self._costs.change_by(board, move, free) for move in fills]
            board, line = _advance(board, line, fills[changes.index(min(changes))])
        yield board.after(DRAW_STEP), (line, DRAW_STEP)

    def _explore(self, beam: list[Node], budget: int) -> list[tuple[int, object, Board, Line]]:
        """The boards met between one draw and the next that may draw, with their costs and keys."""
        rules, costs = self._rules, self._costs
        met = []
        passed: dict[object, int] = {}
        # A move is made only when it leaves the heap, which most never do.
        heap: list[tuple[int, int, Board, Line, Move]] = []
        waiting, tie, cheapest = beam[::-1], 0, float("inf")
        while waiting or (heap and budget):
            came_from = came_to = moved = 0
            if waiting:
                board, line = waiting.pop()
            else:
                _, _, before, line, move = heappop(heap)
                board, line = _advance(before, line, move)
                scored = board.position.view.score != before.position.view.score
                if not (rules.shifts or scored or (rules.moves == "room" and move[2] > 1)):
                    came_from, came_to, moved = move
            key, passes = self._key(board), _passes_left(board)
            if passed.get(key, 0) >= passes:
                continue
            passed[key] = passes
            self._visit(board, line)
            if self._wins_only and is_dead_end(board.position):
                continue
            cost, free = costs.of(board)
            moves, forced = choices(board)
            if not forced:
                if _has_next_layer(board) and self._drawn.get(key, 0) < passes:
                    met.append((cost, key, board, line))
                if cost < cheapest:
                    cheapest = cost
                elif not waiting:
                    budget -= 1
            for move in moves:
                # Cards that have just moved could have gone straight to their next place.
                if forced or (move[0], move[2]) != (came_to, moved) or move[1] == came_from:
                    # Of equals the newest goes first, but the shift has endless idle moves.
                    tie += 1 if rules.shifts else -1
                    estimate = cost + costs.change_by(board, move, free)
                    heappush(heap, (estimate, tie, board, line, move))
        self._pruned |= bool(heap)
        return met

    def _key(self, board: Board) -> object:
        """The same for boards that differ only in copies of a face or, if free, in pile order."""
        rules, alike, spots = self._rules, self._alike, board.piles
        piles = [(hidden, cards.translate(alike)) for hidden, cards in spots[: len(rules.piles)]]
        cells = b"".join(cards for _, cards in spots[CELL : CELL + rules.cells])
        waste = spots[WASTE][1]
        if rules.family == "golf" and board.position.view.redeals == 0:
            waste = waste[-1:]
        return (
            *(piles if rules.shifts or rules.rows else sorted(piles)),
            bytes(sorted(cells.translate(alike))),
            waste.translate(alike),
            spots[-1][1].translate(alike),
        )

    def _visit(self, board: Board, line: Line) -> None:
        score = board.position.view.score
        if score > self.best_score:
            self.best_score, self._best = score, line
        if score == self._rules.winning_score:
            raise _Over
        self.visits += 1
        if self.visits % BOARDS_PER_CALL == 0 and not self._keep_going():
            raise _Over


def _advance(board: Board, line: Line, move: Move) -> Node:
    return board.play(move), (line, (*move, board.piles[move[0]][1][-1]))


def _has_next_layer(board: Board) -> bool:
    view = board.position.view
    return bool(view.stock or (view.waste and view.redeals != 0))


def _passes_left(board: Board) -> int:
    redeals = board.position.view.redeals
    return _PLENTY_OF_PASSES if redeals is None else min(redeals + 1, _PLENTY_OF_PASSES)


def _to_do(board: Board) -> int:
    """A measure that falls whenever a card is scored, turned up or taken from the waste."""
    *spots, (_, waste), (_, stock) = board.piles
    return sum(hidden + len(cards) for hidden, cards in spots) + 2 * len(waste + stock)

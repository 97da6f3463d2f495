"""A beam search with one layer for each draw.

Boards in a layer have seen equally much of the stock, so their costs compare fairly. Within a
layer the search is best first; the cheapest boards that it meets draw, and form the next layer.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush, nsmallest
from operator import itemgetter
from typing import TypeAlias

from ..notation import DRAW, FOUNDATION, NAMES, REDEAL
from ..position import Position
from .board import HIDDEN, Board, Layout, face_up
from .moves import Move, Mover
from .weights import Tuning

_BOARDS_PER_CALL = 32
# Once the stock has run out for good, one layer has to finish the game.
_ENDGAME_EFFORT = 60
# No card has this number.
_BETWEEN = b"\xff"

Line: TypeAlias = "tuple[Line, str] | None"
Node = tuple[int, Board, Line]


class _Over(Exception):
    """The game is won, or the caller has had enough."""


class Search:
    """Remembers the best line over any number of runs."""

    def __init__(self, position: Position, keep_going: Callable[[], bool]) -> None:
        self.best_score = position.view.score
        self._best: Line = None
        self._rules = position.rules
        self._layout = layout = Layout(position)
        self._twins = layout.face[:HIDDEN] + bytes(range(HIDDEN, 256))
        self._keep_going = keep_going
        self._visits = 0
        self._pruned = False

    def best_line(self) -> list[str]:
        moves, line = [], self._best
        while line:
            line, move = line
            moves.append(move)
        return moves[::-1]

    def run(self, width: int, tuning: Tuning) -> bool:
        """Search once, and say whether a wider search could do better."""
        self._tuning = tuning
        self._pruned = False
        try:
            self._sweep(width)
        except _Over:
            return False
        return self._pruned

    def _sweep(self, width: int) -> None:
        _, waste, stock, _, redeals = start = self._layout.start
        # With redeals there is always another layer: give up after two passes without a gain.
        patience = 2 * ((len(waste) + len(stock)) // self._rules.options.draw + 2)
        beam: list[tuple[Board, Line]] = [(start, None)]
        mover = Mover(self._rules, self._layout, self._tuning, len(stock))
        drawn: set[bytes] = set()
        fewest, idle = _to_do(start), 0
        while beam and idle < patience:
            stock = beam[0][0][2]
            if self._tuning.stage(len(stock)) != mover.stage:
                mover = Mover(self._rules, self._layout, self._tuning, len(stock))
            met = self._explore([(mover.cost(each[0]), *each) for each in beam], width, mover)
            fresh = [(node[0], key, node) for key, node in met.items() if key not in drawn]
            self._pruned |= len(fresh) > width
            beam = []
            for _, key, node in nsmallest(width, fresh, key=itemgetter(0)):
                drawn.add(key)
                beam += self._draw(node)
            if beam and redeals != 0:
                left = min(_to_do(board) for board, _ in beam)
                fewest, idle = (left, 0) if left < fewest else (fewest, idle + 1)
        self._pruned |= bool(beam)

    def _draw(self, node: Node) -> Iterator[tuple[Board, Line]]:
        _, (piles, waste, stock, home, redeals), line = node
        if not stock:
            if not waste or redeals == 0:
                return
            waste, stock, line = b"", waste, (line, REDEAL)
            redeals = redeals and redeals - 1
        count = self._rules.options.draw
        yield (piles, waste + stock[:count], stock[count:], home, redeals), (line, DRAW)

    def _explore(self, beam: list[Node], width: int, mover: Mover) -> dict[bytes, Node]:
        """The boards met between one draw and the next, under their keys."""
        shifts = self._rules.shifts
        met: dict[bytes, Node] = {}
        passed: set[bytes] = set()
        # A move is made only when it leaves the heap, which most never do.
        heap: list[tuple[int, int, Board, Line, Move]] = []
        waiting, pushes = beam[::-1], 0
        cheapest, (_, waste, stock, _, redeals), _ = beam[0]
        last = not stock and (redeals == 0 or not waste)
        budget = width * (_ENDGAME_EFFORT if last else self._tuning.effort)
        while waiting or (heap and budget):
            if waiting:
                cost, board, line = waiting.pop()
                moved = None
            else:
                cost, _, board, line, move = heappop(heap)
                board, line = mover.play(board, move), (line, NAMES[move[1]][move[2]])
                moved = None if shifts or move[2] == FOUNDATION else move[2:]
            key = self._key(board)
            if key in passed:
                continue
            passed.add(key)
            self._visit(board, line)
            moves, forced = mover.moves(board)
            if not forced:
                met[key] = cost, board, line
                if cost < cheapest:
                    cheapest = cost
                elif not waiting:
                    budget -= 1
            for move in moves:
                # Cards that have just moved could have gone straight to their next place.
                if forced or (move[1], move[3]) != moved:
                    pushes -= 1
                    heappush(heap, (cost + move[0], pushes, board, line, move))
        self._pruned |= bool(heap)
        return met

    def _key(self, board: Board) -> bytes:
        """The same for boards that differ only in copies of a face or, if free, in pile order."""
        piles = _BETWEEN.join(board[0]).translate(self._twins)
        if not self._rules.shifts:
            piles = _BETWEEN.join(sorted(piles.split(_BETWEEN)))
        return _BETWEEN.join((piles, board[1].translate(self._twins), board[2]))

    def _visit(self, board: Board, line: Line) -> None:
        score = sum(board[3])
        if score > self.best_score:
            self.best_score, self._best = score, line
        if score == self._rules.cards:
            raise _Over
        self._visits += 1
        if self._visits % _BOARDS_PER_CALL == 0 and not self._keep_going():
            raise _Over


def _to_do(board: Board) -> int:
    """A measure that falls whenever a card is scored, turned up or taken from the waste."""
    piles, waste, stock, _, _ = board
    return sum(2 * len(pile) - len(face_up(pile)) for pile in piles) + 2 * len(waste + stock)

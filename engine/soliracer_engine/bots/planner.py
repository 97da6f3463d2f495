"""What the searching bots share: following a plan, and remembering the stock."""

from abc import ABC, abstractmethod
from collections import deque
from typing import NamedTuple

from msgspec.structs import replace

from ..cards import FACE_DOWN
from ..games import rules_for
from ..moves import DRAW, REDEAL
from ..position import Position
from ..view import Pile, View
from .evaluations import Evaluation
from .lookahead import Line, goes_onward, search
from .turn import Passes, Turn

# With this many redeals in hand, every card of the stock can be reached as often as needed.
_PLENTY_OF_REDEALS = 100


class Effort(NamedTuple):
    """The steps of a search, and of the last before giving up.

    Counting steps, not time, makes scores repeat on any machine.
    """

    steps: int
    last_steps: int
    far_sighted: bool = False


class Planner(ABC):
    """Thinks once for a line of moves, and again when it ends or the board departs from it.

    It remembers the waste across a redeal, as a person could. `most_moves` is how many its clock
    has time for in the whole game, if that is known.
    """

    def __init__(self, most_moves: int | None = None) -> None:
        self._most_moves = most_moves
        self._plan: deque[tuple[View, str]] = deque()
        self._last_full_waste: Pile = ()
        self._last_stock = 0
        self._passes = Passes()

    def __call__(self, board: Turn) -> str | None:
        if not board.legal:
            return None
        view = replace(board.view, undo=False)
        self._remember_waste(view)
        if not self._plan or self._plan[0][0] != view:
            self._plan.clear()
            position = self._position(board, view)
            for move in self._think(board, position):
                self._plan.append((position.view, move))
                position = position.play(move)
        return self._plan.popleft()[1] if self._plan else None

    @abstractmethod
    def _think(self, board: Turn, position: Position) -> list[str]:
        """The next moves, as far as an unseen card at most. No moves is to resign."""

    def _look_ahead(
        self,
        board: Turn,
        position: Position,
        evaluate: Evaluation,
        effort: Effort,
        *,
        puts_off: bool = False,
    ) -> list[str]:
        """The best line, or with `puts_off` as much of it as cannot wait until after a draw."""
        view, whole_stock = position.view, knows_whole_stock(position)
        lines = search(position, evaluate, effort.steps, whole_stock, effort.far_sighted)
        best = lines[0]
        if position.rules.family == "spider" and view.stock and not best.before:
            return _dealing_a_row(position, lines)
        if not whole_stock and (turn := self._turn_stock(board)):
            return (_urgent_part(best, view) if puts_off else best).moves() or [turn]
        if best.before:
            return best.moves()
        if not puts_off and (turning := next((line for line in lines if line.turns_up), None)):
            return turning.moves()
        lines = search(position, evaluate, effort.last_steps, whole_stock, effort.far_sighted)
        onward = (line for line in lines if line is lines[0] or goes_onward(line, position))
        return next((line.moves() for line in onward if line.before), [])

    def _remember_waste(self, view: View) -> None:
        if not view.stock:
            self._last_full_waste = view.waste
        elif view.stock > self._last_stock:
            # Unless it saw the very waste that was turned over, it would remember a wrong one.
            turned_over = len(view.waste) + view.stock
            if self._last_stock or len(self._last_full_waste) != turned_over:
                self._last_full_waste = ()
        self._last_stock = view.stock

    def _position(self, board: Turn, view: View) -> Position:
        """The position as far as it is known: an unseen card stays `??` when it is uncovered."""
        rules = rules_for(board.game, replace(board.options, undo=False))
        face_down = tuple((FACE_DOWN,) * pile.count(FACE_DOWN) for pile in view.tableau)
        seen = len(self._last_full_waste) - view.stock
        stock = self._last_full_waste[seen:] if seen >= 0 else (FACE_DOWN,) * view.stock
        return Position(rules, view, face_down, stock)

    def _turn_stock(self, board: Turn) -> str | None:
        """A draw, or else a redeal unless the last pass through the stock changed nothing."""
        if DRAW in board.legal:
            return DRAW
        return REDEAL if REDEAL in board.legal and self._passes.worth_another(board) else None


def is_plenty(redeals: int | None) -> bool:
    return redeals is None or redeals >= _PLENTY_OF_REDEALS


def knows_whole_stock(position: Position) -> bool:
    """Whether playing any card that draws can bring up may count as one step."""
    plenty = position.rules.family == "foundations" and is_plenty(position.view.redeals)
    return plenty and FACE_DOWN not in position.stock


def _urgent_part(line: Line, start: View) -> Line:
    """`line` up to its last step that plays the waste, turns a card up or wins a space.

    A draw leaves the tableau alone, so the rest can be decided later, with more cards seen.
    """
    while line.before and not (
        line.turns_up
        or line.position.view.waste != line.before.position.view.waste
        or line.position.view.tableau.count(()) > start.tableau.count(())
    ):
        line = line.before
    return line


def _dealing_a_row(position: Position, lines: list[Line]) -> list[str]:
    """A row needs a card in every pile, so the empty ones are first filled as well as can be."""
    for line in lines:
        if line.position.face_down is not position.face_down:
            return line.moves()
        if DRAW in line.position.legal_moves():
            return [*line.moves(), DRAW]
    # The search ended short of that, so split whatever can be split.
    moves = []
    while DRAW not in (legal := position.legal_moves()):
        after = {move: position.play(move) for move in legal}
        spaces = position.view.tableau.count(())
        move = next((move for move in legal if after[move].view.tableau.count(()) < spaces), None)
        if move is None:
            return []
        moves.append(move)
        if after[move].face_down is not position.face_down:
            return moves
        position = after[move]
    return [*moves, DRAW]

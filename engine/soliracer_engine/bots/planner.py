"""What the searching bots share: following a plan, and remembering the stock."""

from abc import ABC, abstractmethod
from collections import deque

from msgspec.structs import replace

from ..cards import FACE_DOWN
from ..games import rules_for
from ..notation import DRAW, REDEAL
from ..position import Position
from ..view import Pile, View
from .turn import Passes, Turn

# With this many redeals in hand, every card of the stock can be reached as often as needed.
_PLENTY_OF_REDEALS = 100


class Planner(ABC):
    """Thinks once for a line of moves, and again when it ends or the board departs from it.

    It remembers the waste across a redeal, as a person could.
    """

    def __init__(self) -> None:
        self._plan: deque[tuple[View, str]] = deque()
        self._last_full_waste: Pile = ()
        self._passes = Passes()

    def __call__(self, board: Turn) -> str | None:
        if not board.legal:
            return None
        view = replace(board.view, undo=False)
        if not view.stock:
            self._last_full_waste = view.waste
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


def has_plenty_of_redeals(view: View) -> bool:
    return view.redeals is None or view.redeals >= _PLENTY_OF_REDEALS

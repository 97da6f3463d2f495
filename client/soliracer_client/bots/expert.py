"""The `expert` bot: before each draw, it searches what the visible cards allow."""

from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from soliracer_engine import Position, View, rules_for
from soliracer_engine.cards import FACE_DOWN
from soliracer_engine.notation import DRAW, REDEAL
from soliracer_engine.view import Pile

from ..protocol.replies import Board
from .judgement import FEW_PASSES, FIRST_PASS, KNOWN_STOCK, RunsJudge, SingleCardsJudge
from .lookahead import Line, search
from .passes import Passes

# Steps that one search may try. Counting them, not time, makes scores repeat on any machine.
_STEPS_WITH_REDEALS = 60
_STEPS_WITH_RUNS = 500
_STEPS_WITH_SINGLE_CARDS = 2000
_LAST_CHANCE_FACTOR = 4

# With this many redeals in hand, every card of the stock can be reached as often as needed.
_PLENTY_OF_REDEALS = 100


class Expert:
    """Plans as far as the next unseen card, and plays the part of the plan that cannot wait.

    It remembers the waste across a redeal, as a person could. It resigns when no line that it
    finds improves the position or the score, and the stock has nothing new to show.
    """

    def __init__(self) -> None:
        self._plan: deque[tuple[View, str]] = deque()
        self._last_full_waste: Pile = ()
        self._passes = Passes()

    def __call__(self, board: Board) -> str | None:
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

    def _position(self, board: Board, view: View) -> Position:
        """The position as far as it is known: an unseen card stays `??` when it is uncovered."""
        rules = rules_for(board.game, replace(board.options, undo=False))
        face_down = tuple((FACE_DOWN,) * pile.count(FACE_DOWN) for pile in view.tableau)
        seen = len(self._last_full_waste) - view.stock
        stock = self._last_full_waste[seen:] if seen >= 0 else (FACE_DOWN,) * view.stock
        return Position(rules, view, face_down, stock)

    def _think(self, board: Board, position: Position) -> list[str]:
        rules, view = position.rules, position.view
        plenty = view.redeals is None or view.redeals >= _PLENTY_OF_REDEALS
        whole_stock = plenty and FACE_DOWN not in position.stock
        judge: Callable[[View], float]
        if not rules.moves_runs:
            judge, steps = SingleCardsJudge(rules, view, whole_stock), _STEPS_WITH_SINGLE_CARDS
        elif plenty:
            judge, steps = (
                RunsJudge(KNOWN_STOCK if whole_stock else FIRST_PASS),
                _STEPS_WITH_REDEALS,
            )
        else:
            judge, steps = RunsJudge(FEW_PASSES), _STEPS_WITH_RUNS

        best = search(position, judge, steps, whole_stock).best
        if not whole_stock and (turn := self._turn_stock(board)):
            return _urgent_part(best, view).moves() or [turn]
        if best.before:
            return best.moves()
        found = search(position, judge, steps * _LAST_CHANCE_FACTOR, whole_stock)
        return found.best.moves() or (found.onward.moves() if found.onward else [])

    def _turn_stock(self, board: Board) -> str | None:
        """A draw, or else a redeal unless the last pass through the stock changed nothing."""
        if DRAW in board.legal:
            return DRAW
        return REDEAL if REDEAL in board.legal and self._passes.worth_another(board) else None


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

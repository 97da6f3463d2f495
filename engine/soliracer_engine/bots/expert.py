"""The `expert` bot: before each draw, it searches what the visible cards allow."""

from collections.abc import Callable

from ..cards import FACE_DOWN
from ..position import Position
from ..view import View
from .judgement import FEW_PASSES, FIRST_PASS, KNOWN_STOCK, RunsJudge, SingleCardsJudge
from .lookahead import Line, search
from .planner import Planner, has_plenty_of_redeals
from .turn import Turn

# Steps that one search may try. Counting them, not time, makes scores repeat on any machine.
_STEPS_WITH_REDEALS = 60
_STEPS_WITH_RUNS = 500
_STEPS_WITH_SINGLE_CARDS = 2000
_LAST_CHANCE_FACTOR = 4


class Expert(Planner):
    """Plans as far as the next unseen card, and plays the part of the plan that cannot wait.

    It resigns when no line that it finds improves the position or the score, and the stock has
    nothing new to show.
    """

    def _think(self, board: Turn, position: Position) -> list[str]:
        rules, view = position.rules, position.view
        plenty = has_plenty_of_redeals(view)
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

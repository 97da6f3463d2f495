"""The `expert` bot: before each draw, it searches what the visible cards allow."""

from ..position import Position
from .evaluations import Evaluation, evaluation_for
from .haste import haste_of
from .judgement import (
    FEW_PASSES,
    FIRST_PASS,
    KNOWN_STOCK,
    RunsJudge,
    SingleCardsJudge,
    fitted_kind,
)
from .planner import Effort, Planner, is_plenty, knows_whole_stock
from .turn import Turn

_WITH_REDEALS = Effort(60, 240)
_WITH_RUNS = Effort(500, 2000)
_WITH_SINGLE_CARDS = Effort(2000, 8000)
_GENERAL = Effort(300, 3000)


class Expert(Planner):
    """Plans as far as the next unseen card, and plays the part of the plan that cannot wait.

    It resigns when no line that it finds improves the position or the score, and the stock has
    nothing new to show.
    """

    def _think(self, board: Turn, position: Position) -> list[str]:
        if haste := haste_of(position, board.seq, self._most_moves):
            return self._look_ahead(board, position, haste, _WITH_REDEALS)
        puts_off = fitted_kind(position.rules) is not None
        return self._look_ahead(board, position, *_style(position), puts_off=puts_off)


def _style(position: Position) -> tuple[Evaluation, Effort]:
    rules, view, whole_stock = position.rules, position.view, knows_whole_stock(position)
    match fitted_kind(rules):
        case "single cards":
            return SingleCardsJudge(rules, view, whole_stock), _WITH_SINGLE_CARDS
        case "runs" if is_plenty(view.redeals):
            return RunsJudge(KNOWN_STOCK if whole_stock else FIRST_PASS), _WITH_REDEALS
        case "runs":
            return RunsJudge(FEW_PASSES), _WITH_RUNS
    return evaluation_for(rules), _GENERAL._replace(far_sighted=rules.clears)

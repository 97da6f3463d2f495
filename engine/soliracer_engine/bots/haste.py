"""Planning against a clock.

Where redeals are free, a planner goes round the stock for card after card and scores late. With
few moves it must instead pay for each, draws too, and prize a good position less as they run out.
"""

from ..position import Position
from ..rules import Rules
from ..view import View
from .judgement import FEW_PASSES, RunsJudge, fitted_kind
from .planner import is_plenty

# The moves that a planner at leisure may need, for each card and each draw of a pass.
_LEISURE = 0.2
# With fewer moves left than this for each card, even a long game is hurried.
_MOVES_TO_SCORE = 1.5
_CARD_WORTH = 4
_WEIGHTS = FEW_PASSES._replace(undealt_card=2)
# With fewer moves left than this, a good position is worth less and less.
_TIME_TO_PROFIT = 130


class Haste(RunsJudge):
    move_cost = 1.0

    def __init__(self, moves_left: int) -> None:
        super().__init__(_WEIGHTS)
        self._future = min(1, moves_left / _TIME_TO_PROFIT)

    def __call__(self, view: View) -> float:
        return self._future * super().__call__(view) - _CARD_WORTH * view.score


def is_short_of_time(rules: Rules, most_moves: int) -> bool:
    """Whether the whole game must be hurried."""
    at_leisure = _LEISURE * rules.cards * rules.stock_size / rules.options.draw
    return most_moves < at_leisure and _circles(rules)


def _circles(rules: Rules) -> bool:
    return fitted_kind(rules) == "runs" and is_plenty(rules.options.redeals)


def haste_of(position: Position, seq: int, most_moves: int | None) -> Haste | None:
    """How to weigh a line, if the clock leaves too few moves to plan at leisure."""
    rules, view = position.rules, position.view
    if most_moves is None or not _circles(rules):
        return None
    moves_left = most_moves - seq
    time_to_score = moves_left < _MOVES_TO_SCORE * (rules.cards - view.score)
    return Haste(moves_left) if time_to_score or is_short_of_time(rules, most_moves) else None

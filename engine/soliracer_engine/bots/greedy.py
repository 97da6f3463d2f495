"""The `greedy` bot: the best-looking move now, with no look ahead."""

from ..building import cards_moved, fits
from ..cards import FACE_DOWN, RANK
from ..games import rules_for
from ..moves import DRAW, FOUNDATION, PILES, REDEAL, WASTE
from ..position import Position
from ..rules import Rules
from ..view import View
from .evaluations import evaluation_for
from .judgement import fitted_kind
from .planner import Effort, Planner
from .turn import Passes, Turn

_POINTLESS, _TURN_STOCK, _FILL_SPACE, _FROM_WASTE, _FREE_CARD, _CLEAR, _SCORE, _TURN_UP = range(8)


class Greedy:
    """Turns a card up if it can, else scores, else tidies the tableau, plays the waste or draws.

    Every such move but a redeal is a step that it never reverses. So it resigns when none is
    left, or when a whole pass through the stock has changed nothing.
    """

    def __init__(self, most_moves: int | None = None) -> None:
        self._passes = Passes()
        self._glance = _Glance()

    def __call__(self, board: Turn) -> str | None:
        rules, view = rules_for(board.game, board.options), board.view
        if rules.clears:  # `legal` lists the cards that can go before a draw.
            first = next(iter(board.legal), None)
            return first if first != REDEAL or self._passes.worth_another(board) else None
        if not fitted_kind(rules):
            return self._glance(board)
        merits = {move: _merit(rules, view, move) for move in board.legal}
        best = max(merits, key=merits.__getitem__, default=None)
        if best is None or merits[best][0] == _POINTLESS:
            return None
        return best if best != REDEAL or self._passes.worth_another(board) else None


class _Glance(Planner):
    """In other games: the move that the evaluation likes best, or a short look before giving up."""

    def _think(self, board: Turn, position: Position) -> list[str]:
        # One move at a time, a suit of Spider is hardly ever finished.
        effort = Effort(40 if position.rules.family == "spider" else 1, 60)
        return self._look_ahead(board, position, evaluation_for(position.rules), effort)


def _merit(rules: Rules, view: View, move: str) -> tuple[int, int]:
    """The kind of move, and a tiebreak within the kind. Higher is better."""
    if move in (DRAW, REDEAL):
        return _TURN_STOCK, 0
    if move not in PILES:  # Part of a run, where more of it would fit.
        return _POINTLESS, 0
    source, target = PILES[move]
    if target == FOUNDATION:
        return _SCORE, source != WASTE
    onto = view.tableau[target]
    if source == WASTE:
        return (_FROM_WASTE if onto else _FILL_SPACE), 0

    pile = view.tableau[source]
    moved = cards_moved(rules, view, source, target)
    left = pile[: -len(moved)]
    if not left:
        return (_CLEAR if onto else _POINTLESS), 0
    below = left[-1]
    if below == FACE_DOWN:
        return _TURN_UP, len(left)
    if RANK[below] - 1 in view.foundations[below[1]]:
        return _FREE_CARD, 0
    in_sequence = fits(rules, moved[0], below)
    return (_FREE_CARD if onto and not in_sequence else _POINTLESS), -len(left)

"""In the games that clear: playing the likeliest lines on through guesses at the unseen cards."""

import random
from functools import reduce
from itertools import chain

from ...cards import FACE_DOWN
from ...moves import DRAW, REDEAL
from ...position import Position
from ...view import Pile
from ..evaluations import Evaluation, evaluation_for
from ..lookahead import Line, search

_STEPS = 200
_LINES = 4
_GUESSES = 16


class Sampler:
    """Remembers the cards of one game, since those that are cleared may leave the view."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def best_line(self, position: Position, turn: str | None) -> list[str]:
        """`turn` is the draw or redeal that ends a line which turns no card up."""
        view, evaluate = position.view, evaluation_for(position.rules)
        self._seen.update(chain(*view.tableau, view.waste, position.stock))
        found = search(position, evaluate, _STEPS, far_sighted=True)
        openings = dict.fromkeys(_opening(position, line, turn) for line in found)
        lines = [list(opening) for opening in openings if opening][:_LINES]
        if len(lines) < 2:
            return lines[0] if lines else []
        # Seeded by what is seen, so that the same board always gets the same answer.
        rng = random.Random(view.score * 100 + view.stock)
        guesses = [self._guess(position, rng) for _ in range(_GUESSES)]

        def total(line: list[str]) -> int:
            return sum(_played_out(reduce(Position.play, line, each), evaluate) for each in guesses)

        return max(lines, key=total)

    def _guess(self, position: Position, rng: random.Random) -> Position:
        unseen = [card for card in position.rules.deck if card not in self._seen]
        rng.shuffle(unseen)

        def filled(pile: Pile) -> Pile:
            return tuple(unseen.pop() if card == FACE_DOWN else card for card in pile)

        face_down = tuple(map(filled, position.face_down))
        return Position(position.rules, position.view, face_down, filled(position.stock))


def _opening(start: Position, line: Line, turn: str | None) -> tuple[str, ...]:
    """The moves of `line`, and `turn` if they show no card."""
    stops = line.position.face_down is start.face_down and not _won(line.position)
    return (*line.moves(), turn) if turn and stops else (*line.moves(),)


def _played_out(position: Position, evaluate: Evaluation) -> int:
    """The score of always taking the best-looking card, with at most one more redeal."""
    redealt = False
    while not _won(position) and (legal := position.legal_moves()):
        after = [position.play(move) for move in legal if move not in (DRAW, REDEAL)]
        if len(after) > 1:
            position = min(after, key=lambda position: evaluate(position.view))
        elif after:
            position = after[0]
        elif legal == [REDEAL] and redealt:
            break
        else:
            redealt |= legal == [REDEAL]
            position = position.play(legal[0])
    return position.view.score


def _won(position: Position) -> bool:
    return position.view.score == position.rules.winning_score

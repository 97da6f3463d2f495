"""Which of the engine's moves are worth trying. What is left out never loses a win."""

from ..building import cards_moved, fits
from ..cards import DECK, RANK
from ..moves import CELL, FOUNDATION, PILES, WASTE
from ..position import Position
from .board import Board, Move


def choices(board: Board) -> tuple[list[Move], bool]:
    """The card moves to try, and whether one is so plainly good that it is the only one."""
    position, piles = board
    rules, view = position.rules, position.view
    # With the shift, even the last card that a pile gives up changes the other piles.
    prunes = not rules.shifts and rules.family != "golf"
    moves: list[Move] = []
    first_empty: dict[bool, int] = {}
    for name in position.legal_moves():
        spots, _, given = name.partition(":")
        if spots not in PILES:
            continue
        source, target = PILES[spots]
        to_empty = prunes and target != FOUNDATION and not piles[target][1]
        # One empty pile or cell is as good as another.
        if to_empty and first_empty.setdefault(target >= CELL, target) != target:
            continue
        count = int(given or 1)
        if rules.moves_runs and not given and target < CELL and not rules.clears:
            count = len(cards_moved(rules, view, source, target))
        if to_empty and max(source, target) < CELL and count == len(piles[source][1]):
            continue
        if prunes and target == FOUNDATION and _is_safe(position, source):
            return [(source, target, 1)], True
        moves.append((source, target, count))
    return moves, False


def _is_safe(position: Position, source: int) -> bool:
    """Whether to score this card can do no harm."""
    rules, view = position.rules, position.view
    # Taking a card from the waste changes which cards a draw of three shows next time.
    if source == WASTE and rules.options.draw > 1 and view.redeals != 0:
        return False
    if rules.clears:
        return True
    if CELL <= source < WASTE:
        return _is_spare(position, view.cells[source - CELL] or "")
    return _is_spare(position, (view.waste if source == WASTE else view.tableau[source])[-1])


def _is_spare(position: Position, card: str) -> bool:
    """Whether every copy can score, and so could each card that might be built on it."""
    rules, foundations, below = position.rules, position.view.foundations, RANK[card] - 1
    if min(foundations[card[1]]) < below:
        return False
    return all(
        min(foundations[builder[1]], default=below) >= below
        # In a group, a card may need a base because it has other cards on it.
        or (rules.moves != "group" and _is_spare(position, builder))
        for builder in DECK[below - 1 :: 13]
        if below and fits(rules, builder, card)
    )

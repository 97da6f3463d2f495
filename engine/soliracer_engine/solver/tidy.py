"""Taking the detours out of a line, because people watch it."""

from collections.abc import Iterator

from ..errors import IllegalMove
from ..notation import FOUNDATION, NAMES, PILES
from ..position import Position

# How many moves apart the two halves of a detour may be.
_REACH = 40


def tidied(position: Position, moves: list[str]) -> tuple[str, ...]:
    """A line to the same end, in which a card moves once where it needlessly moved twice."""
    done: list[str] = []
    rest = list(moves)
    while rest:
        for length, shorter in _shortcuts(rest):
            if _same_end(position, rest[:length], shorter):
                rest[:length] = shorter
                break
        else:
            done.append(rest.pop(0))
            position = position.play(done[-1])
    return tuple(done)


def _shortcuts(moves: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Lines that might replace so many of the first moves, by joining the first to a later one."""
    source, stop = PILES.get(moves[0], (0, FOUNDATION))
    if stop == FOUNDATION:
        return
    for index, move in enumerate(moves[1:_REACH], start=1):
        if move in PILES and PILES[move][0] == stop:
            target, between = PILES[move][1], moves[1:index]
            if target == source != FOUNDATION:
                yield index + 1, between
            else:
                yield index + 1, [NAMES[source][target], *between]
                yield index + 1, [*between, NAMES[source][target]]
            return


def _same_end(position: Position, moves: list[str], others: list[str]) -> bool:
    try:
        return _layout(position, others) == _layout(position, moves)
    except IllegalMove:
        return False


def _layout(position: Position, moves: list[str]) -> object:
    for move in moves:
        position = position.play(move)
    return position.view.tableau, position.view.waste, position.stock

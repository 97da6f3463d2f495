"""From a search's steps to a line that people can watch: no detours, and spelled as in `legal`."""

from ..building import cards_moved
from ..errors import IllegalMove
from ..moves import CELL, FOUNDATION, NAMES, WASTE
from ..position import Position
from .board import STOCK_MOVES, Step

# How many moves apart the two halves of a detour may be.
_REACH = 40


def tidied(position: Position, steps: list[Step]) -> tuple[tuple[str, ...], Position]:
    """The moves, and where the engine says that they end."""
    rules = position.rules
    if not (rules.clears or rules.shifts):
        try:
            return _played(position, _without_detours(position, steps))
        except IllegalMove:
            pass  # A shortcut took a cell or a pile that a run needed as room.
    return _played(position, steps)


def _played(position: Position, steps: list[Step]) -> tuple[tuple[str, ...], Position]:
    rules, moves = position.rules, []
    runs, groups = rules.moves_runs and not rules.clears, rules.moves == "group"
    for step in steps:
        source, target, count, _ = step
        move = NAMES[source][target] if count else STOCK_MOVES[step]
        view = position.view
        could_be_more = runs and count and target < CELL and (groups or not view.tableau[target])
        if could_be_more and len(cards_moved(rules, view, source, target)) != count:
            move = f"{move}:{count}"
        position = position.play(move)
        moves.append(move)
    return tuple(moves), position


def _without_detours(position: Position, steps: list[Step]) -> list[Step]:
    """Cards move once where they needlessly moved twice."""
    steps, index = list(steps), 0
    while index < len(steps):
        if steps[index][1] == FOUNDATION or not _join(position, steps, index):
            index += 1
    return steps


def _join(position: Position, steps: list[Step], index: int) -> bool:
    """Join a move to the next one of its cards, if the moves between do not get in the way."""
    source, stop, count, card = steps[index]
    touched: set[int] = set()
    for later in range(index + 1, min(index + _REACH, len(steps)) if count else 0):
        start, target, later_count, later_card = steps[later]
        if not later_count:
            if position.rules.family == "spider":
                break
            touched.add(WASTE)
        elif start != stop and target != stop:
            touched.add(start)
            touched.add(target)
        elif (start, later_count, later_card) != (stop, count, card):
            break
        elif target == source:
            if source in touched:
                break
            del steps[later], steps[index]
            return True
        elif (source >= CELL and CELL <= target < WASTE) or (
            count > 1 and position.rules.moves == "room"
        ):
            break
        elif target not in touched:
            steps[index] = source, target, count, card
            del steps[later]
            return True
        elif source not in touched:
            steps[later] = source, target, count, card
            del steps[index]
            return True
        else:
            break
    return False

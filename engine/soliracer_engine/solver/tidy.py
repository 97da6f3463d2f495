"""From a search's steps to a line that people can watch: no detours, and spelled as in `legal`."""

from ..building import cards_moved
from ..errors import IllegalMove
from ..moves import CELL, FOUNDATION, NAMES, WASTE
from ..position import Position
from ..rules import Rules
from .board import STOCK_MOVES, Step

# How many moves apart the two halves of a detour may be.
_REACH = 40


def tidied(position: Position, steps: list[Step]) -> tuple[tuple[str, ...], Position]:
    """The moves, and where the engine says that they end."""
    rules = position.rules
    if not (rules.clears or rules.shifts):
        try:
            return _played(position, _without_detours(rules, steps))
        except IllegalMove:
            pass  # A detour turned up a card that a later run needed.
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


def _without_detours(rules: Rules, steps: list[Step]) -> list[Step]:
    """Cards move once where they needlessly moved twice."""
    steps, index = list(steps), 0
    while index < len(steps):
        _, target, count, _ = steps[index]
        if not count or target == FOUNDATION or not _join(rules, steps, index):
            index += 1
    return steps


def _join(rules: Rules, steps: list[Step], index: int) -> bool:
    """Join a move to the next one of its cards, if the moves between do not get in the way."""
    source, stop, count, card = steps[index]
    touched: set[int] = set()
    for later in range(index + 1, min(index + _REACH, len(steps))):
        start, target, later_count, later_card = steps[later]
        # A run may need a cell or a pile as room, and a Spider deal touches every pile.
        needs_room = later_count > 1 and rules.moves == "room"
        if needs_room or (not later_count and rules.family == "spider"):
            return False
        if not later_count:
            touched.add(WASTE)
        elif start != stop and target != stop:
            touched.update((start, target))
        else:
            break
    else:
        return False
    if (start, later_count, later_card) != (stop, count, card):
        return False
    if target == source and source not in touched:
        del steps[later], steps[index]
    elif target == source or (CELL <= source < WASTE and CELL <= target < WASTE):
        return False
    elif target not in touched:
        steps[index] = source, target, count, card
        del steps[later]
    elif source not in touched:
        steps[later] = source, target, count, card
        del steps[index]
    else:
        return False
    return True

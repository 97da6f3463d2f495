"""A best-first search over the moves whose outcome is known. It stops at any unseen card."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from ..cards import DECK, RANK, SUITS
from ..games import Rules
from ..legality import GOES_ON_OR_EMPTY
from ..notation import DRAW, FOUNDATION, NAMES, PILES, REDEAL, WASTE
from ..position import Position
from ..view import View

# Small enough only to break ties, in favour of the shorter line.
_MOVE_COST = 0.002

_Step = tuple[Sequence[str], Position]
"""Moves that count as one step of the search, and where they lead."""


class Line(NamedTuple):
    """A sequence of steps, held as its last one. The empty line has no `before`."""

    position: Position
    before: Line | None
    step: Sequence[str]
    length: int
    cost: float

    @property
    def turns_up(self) -> bool:
        before = self.before
        return before is not None and self.position.face_down is not before.position.face_down

    def moves(self) -> list[str]:
        moves: list[str] = []
        line = self
        while line.before:
            moves[:0] = line.step
            line = line.before
        return moves


class Found(NamedTuple):
    """The line of least cost, and the cheapest that does something irreversible, if any does."""

    best: Line
    onward: Line | None


def search(start: Position, judge: Callable[[View], float], steps: int, whole_stock: bool) -> Found:
    """Try about `steps` steps. With `whole_stock`, a step may first draw its way to any card."""
    best = Line(start, None, (), 0, judge(start.view))
    onward = None
    seen = {_key(start.view)}
    frontier = [(best.cost, 0, best)]
    while frontier and steps > 0:
        before = heappop(frontier)[2]
        for step, position in _steps(before.position, whole_stock):
            steps -= 1
            view = position.view
            if (key := _key(view)) in seen:
                continue
            seen.add(key)
            length = before.length + len(step)
            line = Line(position, before, step, length, judge(view) + _MOVE_COST * length)
            if line.cost < best.cost:
                best = line
            if (not onward or line.cost < onward.cost) and (
                line.turns_up or _gain(view) > _gain(start.view)
            ):
                onward = line
            if not line.turns_up:
                heappush(frontier, (line.cost, len(seen), line))
    return Found(best, onward)


def builds_on(rules: Rules, card: str, base: str) -> bool:
    return base in GOES_ON_OR_EMPTY[rules.builds, rules.empty_takes][card]


def _gain(view: View) -> tuple[int, int]:
    return view.score, -view.stock - len(view.waste)


def _key(view: View) -> object:
    return *sorted(view.tableau), view.waste, view.stock


def _steps(position: Position, whole_stock: bool) -> Iterator[_Step]:
    for move in _distinct_moves(position):
        yield (move,), position.play(move)
    if not position.rules.moves_runs:
        for moves in _run_transfers(position):
            after = position
            for move in moves:
                after = after.play(move)
            yield moves, after
    if whole_stock:
        yield from _stock_plays(position)


def _distinct_moves(position: Position) -> Iterator[str]:
    """The legal moves of cards, where one empty pile stands for all of them."""
    tableau = position.view.tableau
    for move in position.legal_moves():
        if move in PILES:
            target = PILES[move][1]
            if target == FOUNDATION or tableau[target] or target == tableau.index(()):
                yield move


def _run_transfers(position: Position) -> Iterator[list[str]]:
    """Where cards move singly, the ways to move a whole run by parking cards in empty piles."""
    rules, tableau = position.rules, position.view.tableau
    spaces = [index for index, pile in enumerate(tableau) if not pile]
    if not spaces:
        return
    for source, pile in enumerate(tableau):
        for size in range(2, min(len(pile), 2 ** len(spaces)) + 1):
            if not builds_on(rules, pile[1 - size], pile[-size]):
                break
            for target, onto in enumerate(tableau):
                if onto and builds_on(rules, pile[-size], onto[-1]):
                    yield moves_via_spaces(size, source, target, spaces)
            if size < len(pile) and size <= 2 ** (len(spaces) - 1):
                yield moves_via_spaces(size, source, spaces[0], spaces[1:])


def moves_via_spaces(size: int, source: int, target: int, spaces: list[int]) -> list[str]:
    """The single moves that carry a run of `size` cards, by way of the empty piles `spaces`."""
    if size <= len(spaces) + 1:
        parked = spaces[: size - 1]
        there = [NAMES[source][pile] for pile in (*parked, target)]
        return there + [NAMES[pile][target] for pile in reversed(parked)]
    half, (parking, *others) = size // 2, spaces
    return [
        *moves_via_spaces(half, source, parking, others),
        *moves_via_spaces(size - half, source, target, others),
        *moves_via_spaces(half, parking, target, others),
    ]


def _stock_plays(position: Position) -> Iterator[_Step]:
    """Each play of a card that draws and a redeal can bring to the top of the waste."""
    wanted = _wanted(position.rules, position.view)
    turns: list[str] = []
    shown = {0, len(position.view.waste)}
    while position.view.stock or (position.view.waste and REDEAL not in turns):
        turns.append(DRAW if position.view.stock else REDEAL)
        position = position.play(turns[-1])
        waste = position.view.waste
        if len(waste) not in shown and waste[-1] in wanted:
            shown.add(len(waste))
            for move in _distinct_moves(position):
                if PILES[move][0] == WASTE:
                    yield (*turns, move), position.play(move)


def _wanted(rules: Rules, view: View) -> set[str]:
    """The cards that have somewhere to go."""
    wanted = {
        DECK[13 * SUITS.index(suit) + height]
        for suit, heights in view.foundations.items()
        for height in heights
        if height < 13
    }
    for pile in view.tableau:
        if pile:
            wanted.update(
                c for c in DECK[RANK[pile[-1]] - 2 :: 13] if builds_on(rules, c, pile[-1])
            )
        else:
            wanted.update(DECK if rules.empty_takes == "any" else DECK[12::13])
    return wanted

"""A best-first search over the moves whose outcome is known."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from heapq import heappop, heappush
from typing import NamedTuple

from ..building import fits
from ..cards import FACE_DOWN
from ..moves import CELL, DRAW, FOUNDATION, NAMES, REDEAL, SPOTS, WASTE, read_move
from ..position import Position
from ..view import View
from .evaluations import Evaluation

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
        """As far as the first card that turns up, since that may change the plan."""
        moves: list[str] = []
        line = self
        while line.before:
            moves = [*line.step] if line.turns_up else [*line.step, *moves]
            line = line.before
        return moves


def search(
    start: Position,
    evaluate: Evaluation,
    steps: int,
    whole_stock: bool = False,
    far_sighted: bool = False,
) -> list[Line]:
    """The lines within about `steps` steps, cheapest first, with the empty one among them.

    With `whole_stock`, a step may first draw its way to any card. A line ends where a card turns
    up, unless it is `far_sighted`: then it carries on, with that card blocking its pile.
    """
    lines = [Line(start, None, (), 0, evaluate(start.view))]
    seen, frontier = {_key(start)}, [(0.0, 0)]
    while frontier and steps > 0:
        before = lines[heappop(frontier)[1]]
        for step, position in _steps(before.position, whole_stock):
            steps -= 1
            if (key := _key(position)) in seen:
                continue
            seen.add(key)
            view, length = position.view, before.length + len(step)
            line = Line(
                position, before, step, length, evaluate(view) + evaluate.move_cost * length
            )
            if view.score == start.rules.winning_score:
                return [line]
            if far_sighted or not line.turns_up:
                heappush(frontier, (line.cost, len(lines)))
            lines.append(line)
    return sorted(lines, key=lambda line: line.cost)


def goes_onward(line: Line, start: Position) -> bool:
    """Whether `line` does something that cannot be reversed."""
    end = line.position
    return end.face_down is not start.face_down or _gain(end.view) > _gain(start.view)


def _gain(view: View) -> tuple[int, int]:
    return view.score, -view.stock - len(view.waste)


def _key(position: Position) -> object:
    view = position.view
    if position.rules.clears:
        return view.tableau, view.waste[-1:], len(view.waste)
    return *sorted(view.tableau), *sorted(filter(None, view.cells)), view.waste, view.stock


def _steps(position: Position, whole_stock: bool) -> Iterator[_Step]:
    for move in _distinct(position.legal_moves(), position.view):
        yield (move,), position.play(move)
    if position.rules.moves == "card" and position.rules.empty_takes == "any":
        for moves in _run_transfers(position):
            yield moves, reduce(Position.play, moves, position)
    if whole_stock:
        yield from _stock_plays(position)


def _distinct(moves: list[str], view: View) -> Iterator[str]:
    """The moves of cards, where one empty pile, or one empty cell, stands for all."""
    tableau, cells = view.tableau, view.cells
    for move in moves:
        if not (spots := read_move(move)):
            continue
        target = spots[1]
        if target < CELL:
            if tableau[target] or target == tableau.index(()):
                yield move
        elif target == FOUNDATION or target - CELL == cells.index(None):
            yield move


def _run_transfers(position: Position) -> Iterator[list[str]]:
    """Where cards move singly, the ways to move a whole run by parking cards in empty piles."""
    rules, tableau = position.rules, position.view.tableau
    spaces = [index for index, pile in enumerate(tableau) if not pile]
    if not spaces:
        return
    for source, pile in enumerate(tableau):
        for size in range(2, min(len(pile), 2 ** len(spaces)) + 1):
            # A step may turn a card up only with its last move.
            if FACE_DOWN in pile[-size - 1 :] or not fits(rules, pile[1 - size], pile[-size]):
                break
            for target, onto in enumerate(tableau):
                if onto and fits(rules, pile[-size], onto[-1]):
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
    turns: list[str] = []
    shown = {0, len(position.view.waste)}
    while position.view.stock or (position.view.waste and REDEAL not in turns):
        turns.append(DRAW if position.view.stock else REDEAL)
        position = position.play(turns[-1])
        if len(position.view.waste) not in shown:
            shown.add(len(position.view.waste))
            plays = [move for move in position.legal_moves() if move[0] == SPOTS[WASTE]]
            for move in _distinct(plays, position.view):
                yield (*turns, move), position.play(move)

"""The engine's positions as the Python search needs them: with a number on each card."""

from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from ..cards import DECK, FACE_DOWN
from ..moves import CELL, DRAW, FOUNDATION, NAMES, REDEAL, WASTE
from ..position import Position
from ..view import Pile
from .layout import Layout, hidden_counts, whole_piles

Move = tuple[int, int, int]
"""The source, the target and the number of cards."""

Step = tuple[int, int, int, int]
"""A move, and the number of its top card."""

DRAW_STEP: Step = (FOUNDATION + 1, 0, 0, 0)
REDEAL_STEP: Step = (FOUNDATION + 2, 0, 0, 0)
STOCK_MOVES = {DRAW_STEP: DRAW, REDEAL_STEP: REDEAL}


class _Card(str):
    """The engine takes it for any other copy of its face, and carries its number along."""

    number: int


def _numbers(cards: Pile) -> bytes:
    return bytes(map(attrgetter("number"), cards))


class Board(NamedTuple):
    """`piles` has, for each spot and then the stock, how many cards are hidden and all of them."""

    position: Position
    piles: list[tuple[int, bytes]]

    @classmethod
    def at_start(cls, position: Position, layout: Layout) -> "Board":
        cards = [_Card(DECK[face]) for face in layout.face]
        for number, card in enumerate(cards):
            card.number = number
        *spots, waste, stock = (tuple(cards[number] for number in spot) for spot in layout.spots)
        downs = list(zip(map(len, position.face_down), spots, strict=False))
        view = replace(
            position.view,
            tableau=tuple((FACE_DOWN,) * down + pile[down:] for down, pile in downs),
            waste=waste,
            cells=tuple(cell[0] if cell else None for cell in spots[CELL:][: position.rules.cells]),
        )
        # Without undo, a position does not keep the ones before it alive.
        rules = replace(position.rules, options=replace(position.rules.options, undo=False))
        face_down = tuple(pile[:down] for down, pile in downs)
        return cls._read(Position(rules, view, face_down, stock[::-1]))

    @classmethod
    def _read(cls, position: Position) -> "Board":
        hidden = hidden_counts(position) + [0] * FOUNDATION
        return cls(position, list(zip(hidden, map(_numbers, whole_piles(position)), strict=False)))

    def play(self, move: Move) -> "Board":
        source, target, count = move
        name = NAMES[source][target]
        position = self.position.play(f"{name}:{count}" if self.position.rules.moves_runs else name)
        rules, view, piles = position.rules, position.view, self.piles.copy()
        if rules.shifts:
            return self._read(position)
        for spot in source, WASTE if rules.family == "golf" else target:
            if spot < CELL:
                down = position.face_down[spot]
                piles[spot] = len(down), _numbers(down + view.tableau[spot][len(down) :])
            elif spot < WASTE:
                piles[spot] = 0, _numbers((card,) if (card := view.cells[spot - CELL]) else ())
            elif spot == WASTE:
                piles[spot] = 0, _numbers(view.waste)
        return Board(position, piles)

    def after(self, step: Step) -> "Board":
        """After a draw or a redeal."""
        position = self.position.play(STOCK_MOVES[step])
        if position.rules.family == "spider":
            return self._read(position)
        cards = self.piles[WASTE][1] + self.piles[-1][1][::-1]
        turned = len(position.view.waste)
        return Board(
            position, [*self.piles[:WASTE], (0, cards[:turned]), (0, cards[turned:][::-1])]
        )

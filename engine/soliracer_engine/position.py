"""A game in progress: the view, and the cards hidden behind it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Literal

from msgspec.structs import replace

from . import legality
from .cards import FACE_DOWN, RANK, SUITS
from .errors import IllegalMove
from .games import Options, Rules, rules_for
from .notation import DRAW, FOUNDATION, PILES, REDEAL, WASTE, parse_move
from .picture import Picture, Pictured
from .shuffle import shuffled
from .view import Pile, View


class Position(Pictured):
    """An immutable position. Get one from `deal` or `imagine`; `play` returns the next.

    `face_down` (for each pile, bottom first) and `stock` (next card first) are the secrets.
    The type cannot be encoded, and prints no hidden card: only `view` is for sending.
    """

    __slots__ = ("_before", "_tableau_moves", "face_down", "rules", "stock", "view")

    def __init__(
        self,
        rules: Rules,
        view: View,
        face_down: tuple[Pile, ...],
        stock: Pile,
        before: Position | None = None,
    ) -> None:
        self.rules = rules
        self.view = view
        self.face_down = face_down
        self.stock = stock
        self._before = before
        self._tableau_moves: list[str] | None = None

    def __repr__(self) -> str:
        return f"<Position in {self.rules.game}, score {self.view.score}>"

    def _picture(self) -> Picture:
        return Picture(self.view, self.rules.title, self.legal_moves())

    def legal_moves(self) -> list[str]:
        """Every legal move but undo, which `view.undo` tells."""
        if legality.COMPILED:
            return legality.compiled_moves(self.rules, self.view)
        if self._tableau_moves is None:
            self._tableau_moves = legality.tableau_moves(self.rules, self.view)
        return self._tableau_moves + legality.waste_and_stock_moves(self.rules, self.view)

    @property
    def status(self) -> Literal["playing", "won", "stuck"]:
        view = self.view
        if view.score == self.rules.cards:
            return "won"
        return "playing" if view.stock or view.undo or self.legal_moves() else "stuck"

    def play(self, move: str) -> Position:
        """The position after `move`. Raises `MalformedMove` or `IllegalMove`."""
        piles = PILES.get(move)
        if piles is None and move != DRAW:
            move = parse_move(move)
            piles = PILES.get(move)
        if self.view.score == 52 * self.rules.decks:  # Not `rules.cards`, to save a call.
            raise IllegalMove("The game is already won.")
        if piles:
            return self._carry(piles[0], piles[1])
        if move == DRAW:
            return self._draw()
        if move == REDEAL:
            return self._redeal()
        legality.check_undo(self.rules, self.view)
        assert self._before is not None
        return self._before

    def _draw(self) -> Position:
        view, count = self.view, self.rules.options.draw
        legality.check_draw(view)
        waste, stock = view.waste + self.stock[:count], self.stock[count:]
        after = View(
            view.tableau, waste, len(stock), view.redeals, view.foundations, view.score, False
        )
        drawn = Position(self.rules, after, self.face_down, stock)
        # About half of all moves are draws, and they change no move from the tableau.
        drawn._tableau_moves = self._tableau_moves
        return drawn

    def _redeal(self) -> Position:
        view = self.view
        legality.check_redeal(view)
        redeals = None if view.redeals is None else view.redeals - 1
        after = replace(view, waste=(), stock=len(view.waste), redeals=redeals, undo=False)
        return Position(self.rules, after, self.face_down, view.waste)

    def _carry(self, source: int, target: int) -> Position:
        rules, view, face_down = self.rules, self.view, self.face_down
        cards = legality.cards_moved(rules, view, source, target)
        tableau, waste = list(view.tableau), view.waste
        foundations, score = view.foundations, view.score
        if target == FOUNDATION:
            foundations, score = _with_card(foundations, cards[0]), score + 1
        else:
            tableau[target] += cards

        if source == WASTE:
            waste = waste[:-1]
        else:
            tableau[source] = tableau[source][: -len(cards)]
            uncovered = _shift(tableau, source) if rules.shifts else source
            if (pile := tableau[uncovered]) and pile[-1] == FACE_DOWN:
                hidden = face_down[uncovered]
                tableau[uncovered] = (*pile[:-1], hidden[-1])
                face_down = (*face_down[:uncovered], hidden[:-1], *face_down[uncovered + 1 :])

        undo = rules.options.undo and face_down is self.face_down and score < 52 * rules.decks
        after = View(tuple(tableau), waste, view.stock, view.redeals, foundations, score, undo)
        return Position(rules, after, face_down, self.stock, self if undo else None)


def _with_card(foundations: dict[str, tuple[int, ...]], card: str) -> dict[str, tuple[int, ...]]:
    heights = list(foundations[card[1]])
    # Raising the first pile of that height keeps the heights in order.
    heights[heights.index(RANK[card] - 1)] += 1
    return {**foundations, card[1]: tuple(heights)}


def _shift(tableau: list[Pile], index: int) -> int:
    """Refill an emptied pile from the right, and return the last pile that gave cards."""
    while not tableau[index] and index + 1 < len(tableau) and tableau[index + 1]:
        neighbour = tableau[index + 1]
        covered = neighbour.count(FACE_DOWN)
        tableau[index], tableau[index + 1] = neighbour[covered:], neighbour[:covered]
        index += 1
    return index


def play_batch(position: Position, moves: Iterable[str]) -> Iterator[Position]:
    """The position after each of the moves of one request.

    Nothing may follow a move that shows a new card, or refused batches would read hidden cards.
    """
    revealing = None
    for move in moves:
        if revealing:
            raise IllegalMove(f"{revealing} shows a new card, so it must be the last of its moves.")
        after = position.play(move)
        if after.face_down is not position.face_down or after.view.stock < position.view.stock:
            revealing = parse_move(move)
        position = after
        yield position


def deal(game: str, seed: str, options: Options | Mapping[str, object] | None = None) -> Position:
    """The opening position of `game` for `seed`. Raises `RulesError`."""
    return opening(rules_for(game, options), seed)


def opening(rules: Rules, seed: str) -> Position:
    cards = iter(shuffled(seed, rules.decks))
    piles = [tuple(islice(cards, size)) for size in rules.pile_sizes]
    face_down = tuple(() if rules.all_face_up else pile[:-1] for pile in piles)
    stock = tuple(cards)
    view = View(
        tableau=tuple(
            (FACE_DOWN,) * len(hidden) + pile[len(hidden) :]
            for pile, hidden in zip(piles, face_down, strict=True)
        ),
        waste=(),
        stock=len(stock),
        redeals=rules.options.redeals,
        foundations=dict.fromkeys(SUITS, (0,) * rules.decks),
        score=0,
        undo=False,
    )
    return Position(rules, view, face_down, stock)

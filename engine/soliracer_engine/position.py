"""A game in progress: the view, and the cards hidden behind it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from itertools import islice
from typing import Literal

from msgspec.structs import replace

from . import core, legality
from .building import cards_moved, table_moves
from .cards import FACE_DOWN, RANK, RANKS, SUITS
from .clearing import spots_cleared
from .errors import IllegalMove
from .games import rules_for
from .moves import CELL, DRAW, FOUNDATION, PILES, REDEAL, UNDO, WASTE, parse_move, read_move
from .picture import Picture, Pictured
from .rules import Options, Rules
from .shuffle import dealing_order
from .view import Pile, View

Foundations = dict[str, tuple[int, ...]]
# How undo gets back: an earlier position, the moves from it to this one, and how many positions
# in a row are kept whole. Beyond those, only one in `_STRIDE` is kept.
_Past = tuple["Position", str, int]
_STRIDE = 32

_WHOLE_SUITS = {tuple(rank + suit for rank in reversed(RANKS)) for suit in SUITS}


class Position(Pictured):
    """An immutable position. Get one from `deal` or `imagine`; `play` returns the next.

    `face_down` (for each pile, bottom first) and `stock` (next card first) are the secrets.
    The type cannot be encoded, and prints no hidden card: only `view` is for sending.
    """

    __slots__ = ("_past", "_table_moves", "face_down", "rules", "stock", "view")

    def __init__(
        self,
        rules: Rules,
        view: View,
        face_down: tuple[Pile, ...],
        stock: Pile,
        past: _Past | None = None,
    ) -> None:
        self.rules = rules
        self.view = view
        self.face_down = face_down
        self.stock = stock
        self._past = past
        self._table_moves: list[str] | None = None

    def __repr__(self) -> str:
        return f"<Position in {self.rules.game}, score {self.view.score}>"

    def _picture(self) -> Picture:
        return Picture(self.view, self.rules.title, self.legal_moves(), self.rules.rows)

    def legal_moves(self) -> list[str]:
        """Every legal move but undo, which `view.undo` tells."""
        rules, view = self.rules, self.view
        if view.score == rules.winning_score:
            return []
        if core.COMPILED:
            return core.legal_moves(rules, view)
        if self._table_moves is None and not rules.clears:
            self._table_moves = table_moves(rules, view)
        return legality.legal_moves(rules, view, self._table_moves)

    @property
    def status(self) -> Literal["playing", "won", "stuck"]:
        view = self.view
        if view.score == self.rules.winning_score:
            return "won"
        can_draw = view.stock and self.rules.family != "spider"
        return "playing" if can_draw or view.undo or self.legal_moves() else "stuck"

    def play(self, move: str) -> Position:
        """The position after `move`. Raises `MalformedMove` or `IllegalMove`."""
        rules, view = self.rules, self.view
        if view.score == rules.winning_score:
            parse_move(move)
            raise IllegalMove("The game is already won.", reason="game_won")
        if spots := PILES.get(move):
            if view.foundations:  # A quicker `not rules.clears`.
                return self._carry(move, spots[0], spots[1], 0)
            return self._clear(move, spots[0], spots[1], 0)
        if move != DRAW or not view.stock or rules.family == "spider":
            return self._play_rarer(move)
        # About half of all moves are draws, and they change no move from the table.
        count = rules.options.draw
        waste, stock = view.waste + self.stock[:count], self.stock[count:]
        after = View(
            view.tableau,
            waste,
            len(stock),
            view.redeals,
            view.foundations,
            view.score,
            False,
            view.cells,
        )
        drawn = Position(rules, after, self.face_down, stock)
        drawn._table_moves = self._table_moves
        return drawn

    def _play_rarer(self, text: str) -> Position:
        if (move := parse_move(text)) != text:
            return self.play(move)
        if move == UNDO:
            legality.check_undo(self.rules, self.view)
            return self._undo()
        if move == REDEAL:
            return self._redeal()
        if counted := read_move(move):
            return (self._clear if self.rules.clears else self._carry)(move, *counted)
        legality.check_draw(self.rules, self.view)
        return self._deal_row()

    def _deal_row(self) -> Position:
        view, face_down = self.view, self.face_down
        tableau = [(*pile, card) for pile, card in zip(view.tableau, self.stock, strict=False)]
        foundations, face_down = _remove_whole_suits(tableau, view.foundations, face_down)
        stock, score = self.stock[len(tableau) :], sum(map(sum, foundations.values()))
        after = View(tuple(tableau), (), len(stock), view.redeals, foundations, score, False)
        return Position(self.rules, after, face_down, stock)

    def _redeal(self) -> Position:
        view = self.view
        legality.check_redeal(view)
        redeals = None if view.redeals is None else view.redeals - 1
        after = replace(view, waste=(), stock=len(view.waste), redeals=redeals, undo=False)
        return Position(self.rules, after, self.face_down, view.waste)

    def _carry(self, move: str, source: int, target: int, count: int) -> Position:
        rules, view, face_down = self.rules, self.view, self.face_down
        cards = cards_moved(rules, view, source, target, count)
        tableau, waste, cells = list(view.tableau), view.waste, view.cells
        foundations, score = view.foundations, view.score
        if target < CELL:
            tableau[target] += cards
        elif target == FOUNDATION:
            heights = list(foundations[cards[0][1]])
            # Raising the first pile of that height keeps the heights in order.
            heights[heights.index(RANK[cards[0]] - 1)] += 1
            foundations, score = foundations.copy(), score + 1
            foundations[cards[0][1]] = tuple(heights)
        else:
            cells = (*cells[: target - CELL], cards[0], *cells[target - CELL + 1 :])

        if source < CELL:
            tableau[source] = tableau[source][: -len(cards)]
            uncovered = _shift(tableau, source) if rules.shifts else source
            if (hidden := face_down[uncovered]) and len(hidden) == len(tableau[uncovered]):
                face_down = _turn_up(tableau, face_down, uncovered)
        elif source == WASTE:
            waste = waste[:-1]
        else:
            cells = (*cells[: source - CELL], None, *cells[source - CELL + 1 :])
        if rules.family == "spider":
            foundations, face_down = _remove_whole_suits(tableau, foundations, face_down)
            score = sum(map(sum, foundations.values()))

        undo = face_down is self.face_down and rules.options.undo and score < 52 * rules.decks
        after = View(
            tuple(tableau), waste, view.stock, view.redeals, foundations, score, undo, cells
        )
        return Position(rules, after, face_down, self.stock, self._then(move) if undo else None)

    def _clear(self, move: str, source: int, target: int, count: int) -> Position:
        rules, view, face_down = self.rules, self.view, self.face_down
        tableau, waste, score = list(view.tableau), view.waste, view.score
        for spot in spots_cleared(rules, view, source, target, count):
            if spot == WASTE:
                waste = waste[:-1]
                continue
            if rules.family == "golf":
                waste += tableau[spot][-1:]
            tableau[spot], score = tableau[spot][:-1], score + 1
        for index, over in enumerate(rules.covered_by):
            uncovered = 0 < len(face_down[index]) == len(tableau[index])
            if uncovered and not any(tableau[other] for other in over):
                face_down = _turn_up(tableau, face_down, index)

        undo = rules.options.undo and face_down is self.face_down and score < rules.winning_score
        after = View(tuple(tableau), waste, view.stock, view.redeals, {}, score, undo)
        return Position(rules, after, face_down, self.stock, self._then(move) if undo else None)

    def _then(self, move: str) -> _Past:
        """The past of the position that `move` leads to."""
        kept = self._past[2] if self._past else 0
        return (self, move, kept + 1) if kept < 2 * _STRIDE else self._thinned()._then(move)

    def _thinned(self) -> Position:
        """This position, with the older half of those kept whole reduced to their moves."""
        position, steps = self, []
        while position._past and position._past[2]:
            steps.append((position, position._past[1]))
            position = position._past[0]
        steps.reverse()
        older = " ".join(move for _, move in steps[:_STRIDE])
        for kept, (old, move) in enumerate(steps[_STRIDE - 1 :]):
            past = (position, move if kept else older, kept)
            position = type(old)(old.rules, old.view, old.face_down, old.stock, past)
        return position

    def _undo(self) -> Position:
        assert self._past is not None
        earlier, moves, kept = self._past
        return earlier if kept else reduce(type(self).play, moves.split()[:-1], earlier)


class RelaxedPosition(Position):
    """Undo takes back any move but the winning one, whatever the house rules say."""

    __slots__ = ()

    def play(self, move: str) -> Position:
        if (move := parse_move(move)) == UNDO and self.view.undo:
            return self._undo()
        if move == UNDO and self.status != "won":
            raise IllegalMove("There is nothing to undo: this is the deal.")
        after = super().play(move)
        view = replace(after.view, undo=after.view.score < self.rules.winning_score)
        return RelaxedPosition(self.rules, view, after.face_down, after.stock, self._then(move))


def _turn_up(tableau: list[Pile], face_down: tuple[Pile, ...], index: int) -> tuple[Pile, ...]:
    """Turn up the top card of a pile, and return the cards that stay face down."""
    hidden = face_down[index]
    tableau[index] = tableau[index][:-1] + hidden[-1:]
    piles = list(face_down)
    piles[index] = hidden[:-1]
    return tuple(piles)


def _shift(tableau: list[Pile], index: int) -> int:
    """Refill an emptied pile from the right, and return the last pile that gave cards."""
    while not tableau[index] and index + 1 < len(tableau) and tableau[index + 1]:
        neighbour = tableau[index + 1]
        covered = neighbour.count(FACE_DOWN)
        tableau[index], tableau[index + 1] = neighbour[covered:], neighbour[:covered]
        index += 1
    return index


def _remove_whole_suits(
    tableau: list[Pile], foundations: Foundations, face_down: tuple[Pile, ...]
) -> tuple[Foundations, tuple[Pile, ...]]:
    for index, pile in enumerate(tableau):
        if len(pile) >= len(RANKS) and pile[-len(RANKS) :] in _WHOLE_SUITS:
            suit, tableau[index] = pile[-1][1], pile[: -len(RANKS)]
            foundations = {**foundations, suit: (len(RANKS), *foundations[suit][:-1])}
            if 0 < len(face_down[index]) == len(tableau[index]):
                face_down = _turn_up(tableau, face_down, index)
    return foundations, face_down


def play_batch(position: Position, moves: Iterable[str]) -> Iterator[Position]:
    """The position after each of the moves of one request.

    Nothing may follow a move that shows a new card, or refused batches would read hidden cards.
    """
    revealing = None
    for move in moves:
        if revealing:
            raise IllegalMove(
                "{move} shows a new card, so it must be the last of its moves.",
                reason="reveal_not_last",
                move=revealing,
            )
        after = position.play(move)
        if after.face_down is not position.face_down or after.view.stock < position.view.stock:
            revealing = None if parse_move(move) == UNDO else parse_move(move)
        position = after
        yield position


def deal(
    game: str,
    seed: str,
    options: Options | Mapping[str, object] | None = None,
    relaxed: bool = False,
) -> Position:
    """The opening position of `game` for `seed`. Raises `RulesError`.

    In a `relaxed` game, undo takes back any move.
    """
    return opening(rules_for(game, options), seed, relaxed)


def opening(rules: Rules, seed: str, relaxed: bool = False) -> Position:
    cards = iter(dealing_order(rules, seed))
    piles = [tuple(islice(cards, size)) for size in rules.piles]
    face_down = tuple(
        () if rules.face_up is None else pile if over else pile[: -rules.face_up]
        for pile, over in zip(piles, rules.covered_by, strict=True)
    )
    waste = (next(cards),) if rules.family == "golf" else ()
    stock = tuple(cards)
    view = View(
        tableau=tuple(
            (FACE_DOWN,) * len(hidden) + pile[len(hidden) :]
            for pile, hidden in zip(piles, face_down, strict=True)
        ),
        waste=waste,
        stock=len(stock),
        redeals=rules.options.redeals,
        foundations={
            suit: (0,) * rules.deck.count("A" + suit) for suit in SUITS if not rules.clears
        },
        score=0,
        undo=False,
        cells=(None,) * rules.cells,
    )
    return (RelaxedPosition if relaxed else Position)(rules, view, face_down, stock)

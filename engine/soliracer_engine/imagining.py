"""Filling in the cards that a player has not seen."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from .cards import DECK, FACE_DOWN, RANKS
from .errors import RulesError
from .games import Rules
from .position import Position
from .view import Pile, View

_NOT_ONE_GAME = "`seen` must be every earlier view of this game, oldest first."


def imagine(
    rules: Rules, view: View, rng: random.Random | None = None, *, seen: Sequence[View] = ()
) -> Position:
    """A position that looks like `view`, with the unseen cards filled in at random.

    `seen` is the game's earlier views, oldest first: after a redeal they tell the stock's order.
    The result starts with nothing to undo.
    """
    unseen = Counter(DECK * rules.decks)
    unseen.subtract(card for pile in (*view.tableau, view.waste) for card in pile)
    for suit, heights in view.foundations.items():
        unseen.subtract(rank + suit for height in heights for rank in RANKS[:height])
    if (+unseen).total() != view.stock - unseen[FACE_DOWN]:
        raise RulesError(f"This view does not hold the cards of {rules.game}.")
    stock = _known_stock(view, seen)
    if not Counter(stock) <= +unseen:
        raise RulesError(_NOT_ONE_GAME)
    unseen.subtract(stock)

    pool = list(unseen.elements())
    (rng or random).shuffle(pool)
    cards = iter(pool)
    face_down = tuple(tuple(islice(cards, pile.count(FACE_DOWN))) for pile in view.tableau)
    return Position(rules, replace(view, undo=False), face_down, stock or tuple(cards))


def _known_stock(view: View, seen: Sequence[View]) -> Pile:
    """The stock of `view` if it was the waste before, and else nothing."""
    if not view.stock:
        return ()
    later = view
    for earlier in reversed(seen):
        # One request may play or undo before it redeals, and then draw, with no view in between.
        count = len(later.waste) + later.stock
        if earlier.stock:
            later = earlier
        elif len(earlier.waste) >= count:
            if earlier.waste[: len(later.waste)] != later.waste or view.stock > later.stock:
                raise RulesError(_NOT_ONE_GAME)
            return earlier.waste[count - view.stock : count]
    return ()

"""Filling in the cards that a player has not seen."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from .cards import FACE_DOWN, RANK, RANKS
from .errors import RulesError
from .position import Position
from .rules import Rules
from .view import Pile, View

_NOT_ONE_GAME = "`seen` must be every earlier view of this game, oldest first."


def imagine(
    rules: Rules, view: View, rng: random.Random | None = None, *, seen: Sequence[View] = ()
) -> Position:
    """A position that looks like `view`, with the unseen cards filled in at random.

    `seen` is the game's earlier views, oldest first: after a redeal they tell the stock's order.
    The result starts with nothing to undo.
    """
    unseen = Counter(rules.deck)
    unseen.subtract(_on_the_table(view))
    for suit, heights in view.foundations.items():
        unseen.subtract(rank + suit for height in heights for rank in RANKS[:height])
    removed = (+unseen).total() - view.stock + unseen[FACE_DOWN]
    same_layout = (len(view.tableau), len(view.cells)) == (len(rules.piles), rules.cells)
    if removed < 0 or (removed and rules.family != "pyramid") or not same_layout:
        raise RulesError(f"This view does not hold the cards of {rules.game}.")
    stock = _known_stock(rules, view, seen)
    if not Counter(stock) <= +unseen:
        raise RulesError(_NOT_ONE_GAME)
    unseen.subtract(stock)

    pool, shuffle = list(unseen.elements()), (rng or random).shuffle
    shuffle(pool)
    if removed:
        pool = _without_removed(pool, removed, seen)
        shuffle(pool)
    cards = iter(pool)
    face_down = tuple(tuple(islice(cards, pile.count(FACE_DOWN))) for pile in view.tableau)
    return Position(rules, replace(view, undo=False), face_down, stock or tuple(cards))


def _on_the_table(view: View) -> list[str]:
    return [card for pile in (*view.tableau, view.waste, view.cells) for card in pile if card]


def _without_removed(pool: list[str], count: int, seen: Sequence[View]) -> list[str]:
    """Take `count` cards that may have left a Pyramid out of a shuffled pool of unseen ones."""
    shown = {card for view in seen for card in _on_the_table(view)}
    if len(never_shown := [card for card in pool if card not in shown]) == len(pool) - count:
        return never_shown
    # Cards leave as Kings and as pairs, so the rest can still pair up.
    by_rank = [[card for card in pool if RANK[card] == rank] for rank in range(14)]
    groups = [(king,) for king in by_rank[13]] + [
        pair for low in range(1, 7) for pair in zip(by_rank[low], by_rank[13 - low], strict=False)
    ]
    choices: dict[int, tuple[str, ...]] = {0: ()}
    for group in sorted(groups, key=lambda group: pool.index(group[0])):
        choices = {size + len(group): gone + group for size, gone in choices.items()} | choices
    return list((Counter(pool) - Counter(choices.get(count, pool[:count]))).elements())


def _known_stock(rules: Rules, view: View, seen: Sequence[View]) -> Pile:
    """The stock of `view` if it was the waste before, and else nothing."""
    if not view.stock:
        return ()
    later = view
    for earlier in reversed(seen):
        # One request may play or undo before it redeals, and then draw, with no view in between.
        count = len(later.waste) + later.stock
        waste = _golf_waste(earlier, later) if rules.family == "golf" else earlier.waste
        if earlier.stock:
            later = earlier
        elif len(waste) >= count:
            if waste[: len(later.waste)] != later.waste or view.stock > later.stock:
                raise RulesError(_NOT_ONE_GAME)
            return waste[count - view.stock : count]
    return ()


def _golf_waste(earlier: View, later: View) -> Pile:
    """The waste of `earlier`, after what was undone and laid on the way to `later`."""
    piles = list(zip(earlier.tableau, later.tableau, strict=False))
    undone = sum(max(len(new) - len(old), 0) for old, new in piles)
    laid = (card for old, new in piles for card in reversed(old[len(new) :]))
    return (*earlier.waste[: len(earlier.waste) - undone], *laid)

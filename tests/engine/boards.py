"""Tiny boards, written as text, for stating one rule at a time."""

from msgspec.structs import replace

from soliracer_engine import Position, View, rules_for
from soliracer_engine.position import opening


def board(game, *piles, waste="", stock="", home=None, cells=None, **options):
    """A position with only these cards. `"5C 6D | 9S"` is 9♠ on two face-down cards."""
    rules = rules_for(game, options)
    if len(piles) != len(rules.piles):
        dealt = rules.cards if rules.family == "spider" else sum(rules.piles)
        rules = replace(rules, piles=(dealt, *[0] * (len(piles) - 1)))
    halves = [pile.rpartition("|") for pile in piles]
    face_down = tuple(tuple(hidden.split()) for hidden, _, _ in halves)
    foundations = opening(rules, "any").view.foundations | (home or {})
    view = View(
        tableau=tuple(("??",) * len(down.split()) + tuple(up.split()) for down, _, up in halves),
        waste=tuple(waste.split()),
        stock=len(stock.split()),
        redeals=rules.options.redeals,
        foundations=foundations,
        score=sum(map(sum, foundations.values())),
        undo=False,
        cells=(None,) * rules.cells if cells is None else cells,
    )
    return Position(rules, view, face_down, tuple(stock.split()))


def after(position, moves):
    for move in moves.split() if isinstance(moves, str) else moves:
        position = position.play(move)
    return position


def piles(position):
    return [" ".join(pile) for pile in position.view.tableau]

"""Which moves are legal, and why the others are not.

Everything here sees only the view, so no answer can depend on a hidden card.
"""

from .cards import DECK, FACE_DOWN, RANK, RED, label
from .errors import IllegalMove
from .games import Rules
from .notation import DRAW, FOUNDATION, NAMES, REDEAL, WASTE
from .view import Pile, View

try:
    from ._speedups import card_moves
except ImportError:
    COMPILED = False
else:
    COMPILED = True

_EMPTY = ""
_KINGS = tuple(card for card in DECK if card[0] == "K")

# For each way of building, the cards that a card may be put on.
_GOES_ON = {
    "same-suit": {
        card: tuple(base for base in DECK if RANK[base] == RANK[card] + 1 and base[1] == card[1])
        for card in DECK
    },
    "alternate-colours": {
        card: tuple(
            base for base in DECK if RANK[base] == RANK[card] + 1 and (base in RED) != (card in RED)
        )
        for card in DECK
    },
}
GOES_ON_OR_EMPTY = {
    (builds, empty_takes): {
        card: (*bases, _EMPTY) if empty_takes == "any" or card in _KINGS else bases
        for card, bases in goes_on.items()
    }
    for builds, goes_on in _GOES_ON.items()
    for empty_takes in ("any", "king")
}
# Cards that go on the same cards are of one kind, which is named after the first of them.
_KIND = {
    builds: {card: next(like for like in DECK if goes_on[like] == goes_on[card]) for card in DECK}
    for builds, goes_on in _GOES_ON.items()
}
_KING_KIND = _KINGS[0]
# The kind of card that may be put on a card. An Ace takes none.
_TAKES = {
    builds: dict.fromkeys(DECK, _EMPTY)
    | {base: _KIND[builds][card] for card, bases in goes_on.items() for base in bases}
    for builds, goes_on in _GOES_ON.items()
}
# The suit and height of the foundation that takes each card.
_FOUNDATION_FOR = {card: (card[1], RANK[card] - 1) for card in DECK}
_HOW_TO_BUILD = {"same-suit": "in the same suit", "alternate-colours": "in alternate colours"}


def tableau_moves(rules: Rules, view: View) -> list[str]:
    """The moves from the tableau. It runs for most boards sent: plain loops are the fastest."""
    kind_of, takes, tableau = _KIND[rules.builds], _TAKES[rules.builds], view.tableau
    targets: dict[str, tuple[int, ...]] = {}
    take_any_card: tuple[int, ...] = ()
    for target, pile in enumerate(tableau):
        if pile or rules.empty_takes == "king":
            kind = takes[pile[-1]] if pile else _KING_KIND
            targets[kind] = targets[kind] + (target,) if kind in targets else (target,)
        else:
            take_any_card += (target,)

    moves, foundations, runs = [], view.foundations, rules.moves_runs
    for names, pile in zip(NAMES, tableau):  # noqa: B905
        if not pile:
            continue
        top = pile[-1]
        suit, height = _FOUNDATION_FOR[top]
        if height in foundations[suit]:
            moves.append(names[FOUNDATION])
        if runs and len(pile) > 1 and pile[-2] != FACE_DOWN:
            # Where runs move, a pile's face-up cards are always one run.
            for card in pile[pile.count(FACE_DOWN) : -1]:
                if kind_of[card] in targets:
                    for target in targets[kind_of[card]]:
                        moves.append(names[target])
        if kind_of[top] in targets:
            for target in targets[kind_of[top]]:
                moves.append(names[target])
        if take_any_card:
            for target in take_any_card:
                moves.append(names[target])
    return moves


def waste_and_stock_moves(rules: Rules, view: View) -> list[str]:
    moves = []
    if view.waste:
        top, names = view.waste[-1], NAMES[WASTE]
        suit, height = _FOUNDATION_FOR[top]
        if height in view.foundations[suit]:
            moves.append(names[FOUNDATION])
        bases, spaces = _GOES_ON[rules.builds][top], []
        for name, pile in zip(names, view.tableau):  # noqa: B905
            if not pile:
                spaces.append(name)
            elif pile[-1] in bases:
                moves.append(name)
        if spaces and (rules.empty_takes == "any" or top in _KINGS):
            moves += spaces
    return _with_stock_move(view, moves)


def compiled_moves(rules: Rules, view: View) -> list[str]:
    """Those of `tableau_moves` and then of `waste_and_stock_moves`, where `COMPILED`."""
    same_suit, king_only = rules.builds == "same-suit", rules.empty_takes == "king"
    piles = view.tableau, view.waste, view.foundations
    return _with_stock_move(view, card_moves(NAMES, *piles, same_suit, king_only, rules.moves_runs))


def _with_stock_move(view: View, moves: list[str]) -> list[str]:
    if view.stock:
        moves.append(DRAW)
    elif view.waste and view.redeals != 0:
        moves.append(REDEAL)
    return moves


def check_draw(view: View) -> None:
    if not view.stock:
        can_redeal = view.waste and view.redeals != 0
        raise IllegalMove(f"The stock is empty{': redeal the waste' if can_redeal else ''}.")


def check_redeal(view: View) -> None:
    if view.redeals == 0:
        raise IllegalMove("No redeal is left.")
    if view.stock:
        raise IllegalMove("A redeal must wait until the stock is empty.")
    if not view.waste:
        raise IllegalMove("The waste is empty: there is nothing to redeal.")


def check_undo(rules: Rules, view: View) -> None:
    if not rules.options.undo:
        raise IllegalMove("Undo is turned off by the house rules.")
    if not view.undo:
        raise IllegalMove(
            "There is nothing to undo: a draw, a redeal or a move that turned a card up is final."
        )


def cards_moved(rules: Rules, view: View, source: int, target: int) -> Pile:
    """The cards that a move from `source` to `target` carries. Raises `IllegalMove`."""
    tableau = view.tableau
    if source != WASTE and source >= len(tableau):
        raise _no_pile(view, source)
    pile = view.waste[-1:] if source == WASTE else tableau[source]
    if not pile:
        raise IllegalMove(f"{'The waste' if source == WASTE else f'Pile {source + 1}'} is empty.")
    top = pile[-1]
    if target == FOUNDATION:
        suit, height = _FOUNDATION_FOR[top]
        if height in view.foundations[suit]:
            return (top,)
        below = DECK[DECK.index(top) - 1]
        raise IllegalMove(f"{label(top)} cannot go to a foundation: none ends in {label(below)}.")
    if target == source:
        raise IllegalMove(f"{label(top)} is already on pile {target + 1}.")
    if target >= len(tableau):
        raise _no_pile(view, target)

    onto = tableau[target]
    base = onto[-1] if onto else _EMPTY
    goes_on = GOES_ON_OR_EMPTY[rules.builds, rules.empty_takes]
    if base in goes_on[top]:
        return (top,)
    movable = pile[pile.count(FACE_DOWN) :] if rules.moves_runs else (top,)
    for index, card in enumerate(movable):
        if base in goes_on[card]:
            return movable[index:]
    raise IllegalMove(_misfit(rules, movable, base))


def _no_pile(view: View, index: int) -> IllegalMove:
    return IllegalMove(f"There is no pile {index + 1}: this game has {len(view.tableau)}.")


def _misfit(rules: Rules, movable: Pile, base: str) -> str:
    if base == _EMPTY:
        return f"{label(movable[0])} cannot go on an empty pile: only a King can."
    how = f"build down {_HOW_TO_BUILD[rules.builds]}"
    if len(movable) > 1:
        return f"No card from {label(movable[0])} down can go on {label(base)}: {how}."
    return f"{label(movable[0])} cannot go on {label(base)}: {how}."

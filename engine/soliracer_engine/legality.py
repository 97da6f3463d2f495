"""Which moves are legal, and why the others are not.

Everything here sees only the view, so no answer can depend on a hidden card.
"""

from .cards import DECK, FACE_DOWN, RANK, RED, label
from .errors import IllegalMove
from .games import Rules
from .notation import DRAW, FOUNDATION, MAX_PILES, NAMES, REDEAL, WASTE
from .view import Pile, View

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
# The other way round: the cards that may be put on a card.
_TAKES = {
    builds: {base: tuple(card for card in DECK if base in goes_on[card]) for base in DECK}
    for builds, goes_on in _GOES_ON.items()
}
# The suit and height of the foundation that takes each card.
_FOUNDATION_FOR = {card: (card[1], RANK[card] - 1) for card in DECK}
# By the number of piles, the names of the moves from each of them and then from the waste.
_NAMES_FOR = [(*NAMES[:piles], NAMES[WASTE]) for piles in range(MAX_PILES + 1)]
_HOW_TO_BUILD = {"same-suit": "in the same suit", "alternate-colours": "in alternate colours"}


def legal_moves(rules: Rules, view: View) -> list[str]:
    """Every legal move but undo. It runs for every board sent: plain loops are the fastest."""
    takes, runs, tableau = _TAKES[rules.builds], rules.moves_runs, view.tableau
    targets: dict[str, tuple[int, ...]] = {}
    take_any_card: tuple[int, ...] = ()
    for target, pile in enumerate(tableau):
        if pile or rules.empty_takes == "king":
            for card in takes[pile[-1]] if pile else _KINGS:
                targets[card] = targets[card] + (target,) if card in targets else (target,)
        else:
            take_any_card += (target,)

    moves, foundations = [], view.foundations
    for names, pile in zip(_NAMES_FOR[len(tableau)], (*tableau, view.waste[-1:])):  # noqa: B905
        if not pile:
            continue
        top = pile[-1]
        suit, height = _FOUNDATION_FOR[top]
        if height in foundations[suit]:
            moves.append(names[FOUNDATION])
        # Where runs move, a pile's face-up cards are always one run.
        for card in pile if runs else (top,):
            if card in targets:
                for target in targets[card]:
                    moves.append(names[target])
        if take_any_card:
            for target in take_any_card:
                moves.append(names[target])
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
    pile = view.waste[-1:] if source == WASTE else _tableau_pile(view, source)
    if not pile:
        raise IllegalMove(f"{'The waste' if source == WASTE else f'Pile {source + 1}'} is empty.")
    if target == FOUNDATION:
        _check_foundation(view, pile[-1])
        return pile[-1:]
    if target == source:
        raise IllegalMove(f"{label(pile[-1])} is already on pile {target + 1}.")

    onto = _tableau_pile(view, target)
    base = onto[-1] if onto else _EMPTY
    goes_on = GOES_ON_OR_EMPTY[rules.builds, rules.empty_takes]
    movable = pile[pile.count(FACE_DOWN) :] if rules.moves_runs else pile[-1:]
    for index, card in enumerate(movable):
        if base in goes_on[card]:
            return movable[index:]
    raise IllegalMove(_misfit(rules, movable, base))


def _tableau_pile(view: View, index: int) -> Pile:
    if index >= len(view.tableau):
        raise IllegalMove(f"There is no pile {index + 1}: this game has {len(view.tableau)}.")
    return view.tableau[index]


def _check_foundation(view: View, card: str) -> None:
    suit, height = _FOUNDATION_FOR[card]
    if height not in view.foundations[suit]:
        below = DECK[DECK.index(card) - 1]
        raise IllegalMove(f"{label(card)} cannot go to a foundation: none ends in {label(below)}.")


def _misfit(rules: Rules, movable: Pile, base: str) -> str:
    if base == _EMPTY:
        return f"{label(movable[0])} cannot go on an empty pile: only a King can."
    how = f"build down {_HOW_TO_BUILD[rules.builds]}"
    if len(movable) > 1:
        return f"No card from {label(movable[0])} down can go on {label(base)}: {how}."
    return f"{label(movable[0])} cannot go on {label(base)}: {how}."

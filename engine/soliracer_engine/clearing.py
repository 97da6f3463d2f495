"""The card moves of the games that clear, and why the others are refused. It sees only the view."""

from .building import cards_at
from .cards import FACE_DOWN, RANK, label
from .errors import IllegalMove
from .moves import CELL, FOUNDATION, NAMES, WASTE
from .rules import Rules
from .view import View

_PAIR = 13


def free_places(rules: Rules, view: View) -> list[int]:
    """The piles that have a card, and that nothing overlaps."""
    tableau = view.tableau
    return [
        place
        for place, over in enumerate(rules.covered_by)
        if tableau[place] and not (over and (tableau[over[0]] or tableau[over[-1]]))
    ]


def are_neighbours(rules: Rules, card: str, other: str) -> bool:
    gap = abs(RANK[card] - RANK[other])
    return gap == 1 or (gap == 12 and rules.wraps)


def card_moves(rules: Rules, view: View) -> list[str]:
    tops = [(place, view.tableau[place][-1]) for place in free_places(rules, view)]
    tops = [(place, card) for place, card in tops if card != FACE_DOWN]
    waste = [(WASTE, card) for card in view.waste[-1:] if card != FACE_DOWN]
    if rules.family == "golf":
        return [
            NAMES[place][FOUNDATION]
            for _, top in waste
            for place, card in tops
            if are_neighbours(rules, card, top)
        ]
    moves = []
    for source, card in tops + waste:
        wanted = _PAIR - RANK[card]
        if not wanted:
            moves.append(NAMES[source][FOUNDATION])
        for target, other in tops:
            if RANK[other] == wanted and (target > source or source == WASTE):
                moves.append(NAMES[source][target])
    return moves


def spots_cleared(rules: Rules, view: View, source: int, target: int, count: int) -> list[int]:
    """The spots whose top card a move takes. Raises `IllegalMove`."""
    if count > 1:
        raise IllegalMove("Cards leave a pile one at a time in this game.")
    card = _free_card(rules, view, source)
    if rules.family == "golf":
        if target != FOUNDATION or source == WASTE:
            raise IllegalMove("The only move is from a pile to the waste, written as in t3-f.")
        if not view.waste:
            raise IllegalMove("The waste is empty: draw a card first.")
        if not are_neighbours(rules, card, top := _free_card(rules, view, WASTE)):
            why = "it must be one rank above or below"
            if {card[0], top[0]} == {"K", "A"}:
                why = "King and Ace are no neighbours"
            raise IllegalMove(f"{label(card)} cannot go on {label(top)}: {why}.")
        return [source]
    if target == FOUNDATION:
        if RANK[card] != _PAIR:
            raise IllegalMove(f"{label(card)} cannot leave alone: only a King can.")
        return [source]
    if target == source:
        raise IllegalMove(f"{label(card)} cannot pair with itself.")
    other = _free_card(rules, view, target)
    if (total := RANK[card] + RANK[other]) != _PAIR:
        raise IllegalMove(f"{label(card)} and {label(other)} add up to {total}, not {_PAIR}.")
    return [source, target]


def _free_card(rules: Rules, view: View, spot: int) -> str:
    card = cards_at(view, spot)[-1]
    if spot < CELL and any(view.tableau[other] for other in rules.covered_by[spot]):
        raise IllegalMove(f"Pile {spot + 1} is not free: another card overlaps it.")
    if card == FACE_DOWN:
        raise IllegalMove("That card is face down.")
    return card

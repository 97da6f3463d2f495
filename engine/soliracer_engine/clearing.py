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
        raise IllegalMove(
            "Cards leave a pile one at a time in this game.", reason="one_card_at_a_time"
        )
    card = _free_card(rules, view, source)
    if rules.family == "golf":
        if target != FOUNDATION or source == WASTE:
            raise IllegalMove(
                "The only move is from a pile to the waste, written as in t3-f.",
                reason="only_to_waste",
            )
        if not view.waste:
            raise IllegalMove("The waste is empty: draw a card first.", reason="draw_first")
        if not are_neighbours(rules, card, top := _free_card(rules, view, WASTE)):
            raise _no_neighbours(card, top)
        return [source]
    if target == FOUNDATION:
        if RANK[card] != _PAIR:
            raise IllegalMove(
                "{card} cannot leave alone: only a King can.",
                reason="only_king_alone",
                card=label(card),
            )
        return [source]
    if target == source:
        raise IllegalMove(
            "{card} cannot pair with itself.", reason="pair_with_itself", card=label(card)
        )
    other = _free_card(rules, view, target)
    if (total := RANK[card] + RANK[other]) != _PAIR:
        raise IllegalMove(
            "{card} and {other} add up to {total}, not 13.",
            reason="pair_not_13",
            card=label(card),
            other=label(other),
            total=total,
        )
    return [source, target]


def _no_neighbours(card: str, top: str) -> IllegalMove:
    cards = {"card": label(card), "base": label(top)}
    if {card[0], top[0]} == {"K", "A"}:
        return IllegalMove(
            "{card} cannot go on {base}: King and Ace are no neighbours.",
            reason="no_wrapping",
            **cards,
        )
    return IllegalMove(
        "{card} cannot go on {base}: it must be one rank above or below.",
        reason="not_neighbours",
        **cards,
    )


def _free_card(rules: Rules, view: View, spot: int) -> str:
    card = cards_at(view, spot)[-1]
    if spot < CELL and any(view.tableau[other] for other in rules.covered_by[spot]):
        raise IllegalMove(
            "Pile {pile} is not free: another card overlaps it.",
            reason="card_not_free",
            pile=spot + 1,
        )
    if card == FACE_DOWN:
        raise IllegalMove("That card is face down.", reason="card_face_down")
    return card

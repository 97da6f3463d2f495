"""A position in the form that is fastest to search: cards are small numbers, piles are bytes."""

from collections.abc import Iterable

from ..cards import DECK, FACE_DOWN, RANK
from ..games import Rules
from ..legality import _GOES_ON_OR_EMPTY
from ..position import Position

HIDDEN = 64
"""Added to a card that lies face down."""

EMPTY = 52
"""Stands for the top card of an empty pile."""

Piles = tuple[bytes, ...]
Board = tuple[Piles, bytes, bytes, bytes, int | None]
"""The tableau, the waste, the stock, how many of each card are on foundations, and redeals left."""

_NUMBER = {card: number for number, card in enumerate(DECK)}


def board_of(position: Position) -> Board:
    view = position.view
    piles = tuple(
        _numbers(hidden, HIDDEN) + _numbers(card for card in pile if card != FACE_DOWN)
        for hidden, pile in zip(position.face_down, view.tableau, strict=True)
    )
    home = bytes(sum(height >= RANK[card] for height in view.foundations[card[1]]) for card in DECK)
    return piles, _numbers(view.waste), _numbers(position.stock), home, view.redeals


def _numbers(cards: Iterable[str], plus: int = 0) -> bytes:
    return bytes(_NUMBER[card] + plus for card in cards)


def bases_of(rules: Rules) -> list[tuple[int, ...]]:
    """For each card, what it may be put on."""
    goes_on = _GOES_ON_OR_EMPTY[rules.builds, rules.empty_takes]
    return [tuple(_NUMBER.get(base, EMPTY) for base in goes_on[card]) for card in DECK]


def turned_up(pile: bytes) -> bytes:
    return pile[:-1] + bytes((pile[-1] - HIDDEN,)) if pile and pile[-1] >= HIDDEN else pile


def face_up(pile: bytes) -> bytes:
    return pile.lstrip(_FACE_DOWN_CARDS)


_FACE_DOWN_CARDS = bytes(range(HIDDEN, HIDDEN + 52))


def shift(piles: list[bytes], index: int) -> None:
    """Refill an emptied pile from the right, as `Position` does."""
    while not piles[index] and index + 1 < len(piles) and piles[index + 1]:
        neighbour = piles[index + 1]
        piles[index] = face_up(neighbour)
        piles[index + 1] = turned_up(neighbour[: -len(piles[index])])
        index += 1

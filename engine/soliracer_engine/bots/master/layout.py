"""The cards that a player knows, in a form that is quick to search.

A card is a number, 13 * suit + rank, with the Ace as rank 0. A set of cards is an int with a bit
for each. The talon is the waste, followed by the stock if the whole stock is known and in reach.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...cards import DECK, FACE_DOWN, SUITS
from ...moves import FOUNDATION, WASTE
from ...position import Position
from ...rules import Rules

HIDDEN = 52
_NUMBERS = {card: number for number, card in enumerate((*DECK, FACE_DOWN))}

_SUIT = (1 << 13) - 1
_BLACK_ACES, _RED_ACES = 1 | 1 << 39, 1 << 13 | 1 << 26
ACES = _BLACK_ACES | _RED_ACES
KINGS = ACES << 12
ANY_CARD = ACES * _SUIT
# For each number of decks, what to multiply a set by to repeat it once a deck.
_EACH_DECK = [sum(1 << 52 * deck for deck in range(decks)) for decks in range(4)]


def set_of(cards: Iterable[int]) -> int:
    found = 0
    for card in cards:
        found |= 1 << card
    return found & ANY_CARD


def followers_in_suit(bases: int) -> int:
    """The cards that build on any of `bases`, where building is in suit."""
    return (bases & ~ACES) >> 1


@lru_cache(maxsize=4096)
def followers_in_other_colour(bases: int) -> int:
    """The cards that build on any of `bases`, where colours alternate."""
    black, red = (bases | bases >> 39) & _SUIT, (bases >> 13 | bases >> 26) & _SUIT
    return (black >> 1) * _RED_ACES | (red >> 1) * _BLACK_ACES


class Layout(NamedTuple):
    """Piles are bottom first. One whose top is `HIDDEN` has just been uncovered, and is blocked.

    `drawn` is the length of the waste. `home` holds the cards on the foundations: a set for the
    first copies, and the sets for later copies above it.
    """

    tableau: tuple[bytes, ...]
    talon: bytes
    drawn: int
    home: int

    def copies_home(self, card: int) -> int:
        return (self.home >> card & _EACH_DECK[-1]).bit_count()

    def scorable(self, decks: int) -> int:
        """The cards that a foundation would take."""
        cards = (self.home << 1 | ACES * _EACH_DECK[decks]) & ~self.home
        cards &= ANY_CARD * _EACH_DECK[decks]
        return (cards | cards >> 52 | cards >> 104) & ANY_CARD

    def places_in_reach(self, draw: int) -> Sequence[int]:
        """The places in a whole talon that draws and a redeal can bring to the top of the waste."""
        last = len(self.talon) - 1
        this_pass = range(self.drawn - 1, last, draw) if self.drawn % draw else ()
        return (*this_pass, *range(draw - 1, last, draw), last) if self.talon else ()

    def after(self, source: int, at: int, target: int, shifts: bool) -> "Layout":
        """The layout once the cards from place `at` of `source` have gone to `target`."""
        tableau, talon, drawn, home = list(self.tableau), self.talon, self.drawn, self.home
        if source == WASTE:
            cards, talon, drawn = talon[at : at + 1], talon[:at] + talon[at + 1 :], at
        else:
            cards, tableau[source] = tableau[source][at:], tableau[source][:at]
        if target == FOUNDATION:
            home |= 1 << cards[0] + 52 * self.copies_home(cards[0])
        else:
            tableau[target] += cards
        while shifts and source + 1 < len(tableau) and not tableau[source] and tableau[source + 1]:
            neighbour = tableau[source + 1]
            covered = neighbour.count(HIDDEN)
            tableau[source], tableau[source + 1] = neighbour[covered:], neighbour[:covered]
            source += 1
        return Layout(tuple(tableau), talon, drawn, home)


def layout_of(position: Position, whole_stock: bool) -> Layout:
    def numbered(cards: Iterable[str]) -> bytes:
        return bytes(_NUMBERS[card] for card in cards)

    view = position.view
    home = sum(
        (1 << height) - 1 << 13 * SUITS.index(suit) + 52 * copy
        for suit, heights in view.foundations.items()
        for copy, height in enumerate(heights)
    )
    talon = numbered(view.waste + position.stock if whole_stock else view.waste)
    return Layout(tuple(map(numbered, view.tableau)), talon, len(view.waste), home)


def count_unseen(rules: Rules, layout: Layout) -> list[int]:
    """For each card, how many copies are nowhere in `layout`."""
    shown = b"".join(layout.tableau) + layout.talon
    return [rules.decks - layout.copies_home(card) - shown.count(card) for card in range(52)]

"""What a search knows of each card from the start.

Each card still in play has its own number, even among copies of one face, because the search
treats a copy that comes early differently from one that comes late.
"""

from itertools import accumulate, count

from ..cards import DECK, SUITS
from ..moves import MAX_CELLS, MAX_PILES
from ..position import Position
from ..view import Pile

_NEVER = 255
_FACE = {card: face for face, card in enumerate(DECK)}


def whole_piles(position: Position) -> list[Pile]:
    """The cards at each spot, bottom first, face down or not. The stock comes last."""
    view = position.view
    piles = [
        down + pile[len(down) :]
        for down, pile in zip(position.face_down, view.tableau, strict=True)
    ]
    piles += [()] * (MAX_PILES - len(piles))
    piles += [(card,) if card else () for card in view.cells]
    return [*piles, *[()] * (MAX_CELLS - len(view.cells)), view.waste, position.stock[::-1]]


def hidden_counts(position: Position) -> list[int]:
    """How many cards of each pile are face down. In rows, a card is up whenever that matters."""
    return [0 if position.rules.rows else len(down) for down in position.face_down]


def cards_home(position: Position) -> bytes:
    """How many of each face are on foundations."""
    home = bytearray(len(DECK))
    for suit, heights in position.view.foundations.items():
        ace = 13 * SUITS.index(suit)
        for height in heights:
            for face in range(ace, ace + height):
                home[face] += 1
    return bytes(home)


class Layout:
    """`spots` are the `whole_piles` as numbers, and `face[card]` is a card's index in `DECK`.

    Times count cards drawn: a card comes into play at `arrives[card]`, and cannot reach a
    foundation before `due[card]`, when the lower cards of its suit have come too. The next
    card of its suit is there for it at `needed[card]`, and its own next copy at `relieved[card]`.
    """

    def __init__(self, position: Position) -> None:
        *piles, stock = whole_piles(position)
        self.home = cards_home(position)
        self.face = faces = bytes(_FACE[card] for pile in (*piles, stock[::-1]) for card in pile)
        numbers, in_play = bytes(range(len(faces))), len(faces) - len(stock)
        ends = accumulate(map(len, piles))
        self.spots = [numbers[end - len(pile) : end] for pile, end in zip(piles, ends, strict=True)]
        self.spots.append(numbers[in_play:][::-1])

        self.arrives = bytes(in_play) + bytes(range(1, len(stock) + 1))
        arrivals = [[0] * copies for copies in self.home]
        self.earlier_copies = bytearray()
        for face, arrives in zip(faces, self.arrives, strict=True):
            self.earlier_copies.append(len(arrivals[face]))
            arrivals[face].append(arrives)
        self.copies = bytes(map(len, arrivals))
        self.due, self.needed, self.relieved = (bytearray(len(faces)) for _ in range(3))
        for card, face, copy in zip(count(), faces, self.earlier_copies):
            self.relieved[card] = min(arrivals[face][copy + 1 :], default=_NEVER)
            if stock:
                up_to = arrivals[face - face % 13 : face + 1]
                self.due[card] = max(times[copy] for times in up_to if copy < len(times))
                higher = arrivals[face + 1] if face % 13 < 12 else ()
                self.needed[card] = higher[copy] if copy < len(higher) else 0

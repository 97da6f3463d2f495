"""A position in the form that is fastest to search: cards are small numbers, piles are bytes.

Each card still in play has its own number, even among copies of one face, because the search
treats a copy that comes early differently from one that comes late.
"""

from itertools import count

from ..cards import DECK, FACE_DOWN, RANK
from ..errors import RulesError
from ..legality import GOES_ON_OR_EMPTY
from ..position import Position

HIDDEN = 156
"""Added to a card that lies face down. Those are numbered first, so the sum fits a byte."""

EMPTY = 52
"""Stands for the face on top of an empty pile."""

Board = tuple[tuple[bytes, ...], bytes, bytes, bytes, int | None]
"""The tableau, the waste, the stock, how many of each face are on foundations, and redeals left."""

_NEVER = 255
_FACE = {card: face for face, card in enumerate(DECK)}
_FACE_DOWN_CARDS = bytes(range(HIDDEN, 256))


class Layout:
    """The board that a search starts from, and what stays true of each card throughout.

    `face[card]` is the card's index in `DECK`; `bases[face]` are the faces that it may be put on,
    and `builders[face]` those that may be put on it.

    Times count cards drawn: a card comes into play at `arrives[card]`, and cannot reach a
    foundation before `due[card]`, when the lower cards of its suit have come too. The next
    card of its suit is there for it at `needed[card]`, and its own next copy at `relieved[card]`.
    """

    def __init__(self, position: Position) -> None:
        rules, view = position.rules, position.view
        if rules.cards > HIDDEN or sum(map(len, position.face_down)) + HIDDEN >= _NEVER:
            raise RulesError("The solver takes at most three decks, with 98 cards face down.")
        shown = [pile[pile.count(FACE_DOWN) :] for pile in view.tableau]
        groups = (*position.face_down, *shown, view.waste, position.stock)
        numbers = count()
        *halves, waste, stock = (bytes(next(numbers) for _ in group) for group in groups)
        piles = tuple(
            bytes(card + HIDDEN for card in down) + up
            for down, up in zip(halves, halves[len(shown) :], strict=False)
        )
        home = bytes(sum(top >= RANK[card] for top in view.foundations[card[1]]) for card in DECK)
        self.start: Board = piles, waste, stock, home, view.redeals

        goes_on = GOES_ON_OR_EMPTY[rules.builds, rules.empty_takes]
        self.bases = [tuple(_FACE.get(base, EMPTY) for base in goes_on[card]) for card in DECK]
        self.builders = [
            [other for other, bases in enumerate(self.bases) if face in bases] for face in range(52)
        ]
        faces = bytes(_FACE[card] for group in groups for card in group)
        self.face = (faces.ljust(HIDDEN) * 2)[:256]

        in_play = len(faces) - len(stock)
        self.arrives = [max(0, card + 1 - in_play) for card in range(len(faces))]
        arrivals = [[0] * copies for copies in home]
        self.earlier_copies = []
        for face, arrives in zip(faces, self.arrives, strict=True):
            self.earlier_copies.append(len(arrivals[face]))
            arrivals[face].append(arrives)
        self.due = [
            max(
                time
                for lower in range(face - face % 13, face + 1)
                for time in arrivals[lower][copy : copy + 1]
            )
            for face, copy in zip(faces, self.earlier_copies, strict=True)
        ]
        self.needed, self.relieved = [], []
        for face, copy in zip(faces, self.earlier_copies, strict=True):
            higher = arrivals[face + 1][copy : copy + 1] if face % 13 < 12 else []
            self.needed.append(min(higher, default=0))
            self.relieved.append(min(arrivals[face][copy + 1 :], default=_NEVER))


def turned_up(pile: bytes) -> bytes:
    return pile[:-1] + bytes((pile[-1] - HIDDEN,)) if pile and pile[-1] >= HIDDEN else pile


def face_up(pile: bytes) -> bytes:
    return pile.lstrip(_FACE_DOWN_CARDS)


def shift(piles: list[bytes], index: int) -> None:
    """Refill an emptied pile from the right, as `Position` does."""
    while not piles[index] and index + 1 < len(piles) and piles[index + 1]:
        neighbour = piles[index + 1]
        piles[index] = face_up(neighbour)
        piles[index + 1] = turned_up(neighbour[: -len(piles[index])])
        index += 1

"""Cards are two characters, a rank and a suit: ``TH`` is the ten of hearts."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
FACE_DOWN = "??"

DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
RED = frozenset(card for card in DECK if card[1] in "DH")

_SUIT_SYMBOLS = str.maketrans(SUITS, "♣♦♥♠")


def label(card: str) -> str:
    """A card as a player would write it: ``10♥``."""
    return card.replace("T", "10").translate(_SUIT_SYMBOLS)

"""From a seed to an order of cards. A seed deals the same cards for ever: change nothing here."""

import unicodedata
from hashlib import sha256

from .cards import RANKS, SUITS
from .errors import RulesError
from .rules import Rules

MAX_SEED_LENGTH = 200


def normalise_seed(seed: str) -> str:
    """The seed as it is hashed and shown: trimmed and in NFC. Raises `RulesError`."""
    seed = unicodedata.normalize("NFC", seed.strip())
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        raise RulesError(
            "A seed has 1 to {longest} characters, not {length}.",
            reason="seed_length",
            longest=MAX_SEED_LENGTH,
            length=len(seed),
        )
    if any(char == "\0" or unicodedata.category(char) == "Cs" for char in seed):
        raise RulesError(
            "A seed is text: it cannot hold a NUL or bytes that are not UTF-8.",
            reason="seed_not_text",
        )
    return seed


def commitment(seed: str) -> str:
    """The hash that a race publishes before play, to prove afterwards that the seed was fixed."""
    return sha256(f"soliracer/commit/1:{normalise_seed(seed)}".encode()).hexdigest()


def dealing_order(rules: Rules, seed: str) -> list[str]:
    """The cards as they are dealt: a whole pile at a time, and then the stock."""
    seed = normalise_seed(seed)
    digits = seed.removeprefix("#")
    if rules.numbered and digits.isascii() and digits.isdigit() and 0 < int(digits) < 2**31:
        return _microsoft_deal(int(digits), len(rules.piles))
    order = sorted(
        range(rules.cards), key=lambda i: sha256(f"soliracer/deal/1:{i}:{seed}".encode()).digest()
    )
    deck = rules.deck
    return [deck[i] for i in order]


def _microsoft_deal(state: int, piles: int) -> list[str]:
    """Microsoft's FreeCell draws cards by its C library's `rand`, and lays them out in rows."""
    deck, dealt = [rank + suit for rank in RANKS for suit in SUITS], []
    while deck:
        state = (state * 214013 + 2531011) % 2**31
        index = (state >> 16) % len(deck)
        deck[index], deck[-1] = deck[-1], deck[index]
        dealt.append(deck.pop())
    return [card for pile in range(piles) for card in dealt[pile::piles]]

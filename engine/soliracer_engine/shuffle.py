"""From a seed to an order of cards. A seed deals the same cards for ever: change nothing here."""

import unicodedata
from hashlib import sha256

from .cards import DECK
from .errors import RulesError

MAX_SEED_LENGTH = 200


def normalise_seed(seed: str) -> str:
    """The seed as it is hashed and shown: trimmed and in NFC. Raises `RulesError`."""
    seed = unicodedata.normalize("NFC", seed.strip())
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        raise RulesError(f"A seed has 1 to {MAX_SEED_LENGTH} characters, not {len(seed)}.")
    if any(char == "\0" or unicodedata.category(char) == "Cs" for char in seed):
        raise RulesError("A seed is text: it cannot hold a NUL or bytes that are not UTF-8.")
    return seed


def commitment(seed: str) -> str:
    """The hash that a race publishes before play, to prove afterwards that the seed was fixed."""
    return sha256(f"soliracer/commit/1:{normalise_seed(seed)}".encode()).hexdigest()


def shuffled(seed: str, decks: int) -> list[str]:
    seed = normalise_seed(seed)
    order = sorted(
        range(52 * decks), key=lambda i: sha256(f"soliracer/deal/1:{i}:{seed}".encode()).digest()
    )
    return [DECK[i % 52] for i in order]

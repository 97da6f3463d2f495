"""What the engine raises. Every message is a sentence for the player and names no hidden card."""

from typing import Any


def term(english: str) -> str:
    """Marks a name or a phrase that is sent in English, and that the page translates."""
    return english


class RulesError(ValueError):
    """The base of the engine's errors; itself raised for a bad game, house rule or seed.

    `reason` names the exact cause, and never changes. `sentence` is a template for any `details`.
    Both are literals, so that they can be collected and translated.
    """

    def __init__(self, sentence: str, /, reason: str = "against_rules", **details: Any) -> None:
        super().__init__(sentence.format_map(details) if details else sentence)
        self.reason = reason
        self.details = details


class MalformedMove(RulesError):
    """The text is not a move in any position."""


class IllegalMove(RulesError):
    """The move is well formed, and the rules refuse it in this position."""


class InvalidRecord(RulesError):
    """A record cannot be read, or does not add up."""

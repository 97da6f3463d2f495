"""What the engine raises. Every message is a sentence for the player and names no hidden card."""


class RulesError(ValueError):
    """The base of the engine's errors; itself raised for a bad game, house rule or seed."""


class MalformedMove(RulesError):
    """The text is not a move in any position."""


class IllegalMove(RulesError):
    """The move is well formed, and the rules refuse it in this position."""


class InvalidRecord(RulesError):
    """A record cannot be read, or does not add up."""

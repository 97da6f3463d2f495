"""The rules of Soliracer's games: pure functions and immutable values, with no I/O."""

from .errors import IllegalMove, InvalidRecord, MalformedMove, RulesError
from .games import GAMES, rules_for
from .imagining import imagine
from .position import Position, deal
from .records import Record
from .rules import Options, Rules
from .shuffle import commitment
from .solver import Solution, solve
from .verification import Verified, read_record, verify_record
from .view import View

__all__ = [
    "GAMES",
    "IllegalMove",
    "InvalidRecord",
    "MalformedMove",
    "Options",
    "Position",
    "Record",
    "Rules",
    "RulesError",
    "Solution",
    "Verified",
    "View",
    "commitment",
    "deal",
    "imagine",
    "read_record",
    "rules_for",
    "solve",
    "verify_record",
]

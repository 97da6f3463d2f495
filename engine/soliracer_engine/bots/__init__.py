"""The built-in bots. Each sees only the board, and answers with one move, or None to resign.

An instance plays one game. It can take over at any point, and need not have its answer played.
Each takes `most_moves`, the number that its clock has time for, and those that plan mind it.
"""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from .expert import Expert
from .greedy import Greedy
from .master import Master
from .random_play import RandomPlay
from .turn import Bot

__all__ = ["BOTS", "Master"]

BOTS: Mapping[str, Callable[..., Bot]] = MappingProxyType(
    {"random": RandomPlay, "greedy": Greedy, "expert": Expert, "master": Master}
)

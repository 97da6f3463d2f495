"""What a bot is shown, and how it knows that it is going round in circles."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from ..position import Position
from ..rules import Options
from ..view import View


class Turn(Protocol):
    """All that a bot may know. The protocol's `board` is one."""

    @property
    def game(self) -> str: ...
    @property
    def options(self) -> Options: ...
    @property
    def view(self) -> View: ...
    @property
    def legal(self) -> Sequence[str]: ...
    @property
    def seq(self) -> int: ...


Bot: TypeAlias = Callable[[Turn], str | None]
"""Answers with one move, or None to resign."""


class _Turn(NamedTuple):
    game: str
    options: Options
    view: View
    legal: list[str]
    seq: int


def turn_at(position: Position, seq: int) -> Turn:
    rules = position.rules
    return _Turn(rules.game, rules.options, position.view, position.legal_moves(), seq)


class Passes:
    """The positions in which one game's redeals were considered."""

    def __init__(self) -> None:
        self._first_seq: dict[object, int] = {}

    def worth_another(self, board: Turn) -> bool:
        """False if the game has come round to this position again. A board may be shown twice."""
        cards = board.view.tableau, board.view.waste
        return self._first_seq.setdefault(cards, board.seq) == board.seq

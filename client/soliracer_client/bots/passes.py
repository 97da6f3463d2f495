"""Knowing when to stop turning the stock over."""

from ..protocol.replies import Board


class Passes:
    """The positions in which one game's redeals were considered."""

    def __init__(self) -> None:
        self._first_seq: dict[object, int] = {}

    def worth_another(self, board: Board) -> bool:
        """False if the game has come round to this position again. A board may be shown twice."""
        cards = board.view.tableau, board.view.waste
        return self._first_seq.setdefault(cards, board.seq) == board.seq

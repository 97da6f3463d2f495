"""The work of the house bots' child process."""

from collections.abc import Callable
from functools import lru_cache

from soliracer_client.protocol.replies import Board
from soliracer_engine.bots import BOTS


@lru_cache(maxsize=256)
def _strategy(player: str, bot: str) -> Callable[[Board], str | None]:
    return BOTS[bot]()


def choose_move(player: str, bot: str, board: Board) -> str | None:
    """None resigns."""
    return _strategy(player, bot)(board)

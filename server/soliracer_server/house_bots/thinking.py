"""The work of the house bots' child process, apart so that it imports nothing of the server."""

from functools import lru_cache

from soliracer_client.protocol.replies import Board
from soliracer_engine.bots import BOTS
from soliracer_engine.bots.turn import Bot


@lru_cache(maxsize=256)
def _bot_of(player: str, bot: str, most_moves: int) -> Bot:
    return BOTS[bot](most_moves)


def choose_move(player: str, bot: str, most_moves: int, board: Board) -> str | None:
    """None resigns."""
    return _bot_of(player, bot, most_moves)(board)

"""The work of the hints' child process. It is sent boards, and so sees no hidden card."""

from collections.abc import Callable
from typing import NamedTuple

from cachetools import LRUCache
from msgspec.structs import replace

from soliracer_client.protocol.replies import Board
from soliracer_engine.bots import BOTS


class _Advice(NamedTuple):
    adviser: Callable[[Board], str | None]
    seq: int
    move: str | None


_latest: LRUCache[str, _Advice] = LRUCache(1000)


def advise(board: Board) -> str | None:
    """One adviser serves a run of hints, move after move, and a new one any other board.

    New ones alone would go round in circles: none would know the last one's plan, or that a pass
    through the stock had changed nothing.
    """
    last = _latest.get(board.race)
    if last and last.seq == board.seq:
        return last.move
    adviser = last.adviser if last and last.seq + 1 == board.seq else BOTS["master"]()
    # Shown the deal itself, it would first look through the whole stock, which is poor advice.
    move = adviser(replace(board, seq=board.seq + 1))
    _latest[board.race] = _Advice(adviser, board.seq, move)
    return move

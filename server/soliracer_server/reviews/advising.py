"""The work of the hints' child process. It is sent boards, and so sees no hidden card."""

from typing import NamedTuple

from cachetools import LRUCache

from soliracer_client.protocol.replies import Board
from soliracer_engine.bots import Master


class _Advice(NamedTuple):
    adviser: Master
    seq: int
    move: str | None


_latest: LRUCache[str, _Advice] = LRUCache(1000)


def new_adviser() -> Master:
    """It does not first look through the whole stock, which would be poor advice."""
    return Master(looks_first=False)


def advise(board: Board) -> str | None:
    """One adviser serves a run of hints, move after move, and a new one any other board.

    New ones alone would go round in circles: none would know the last one's plan, or that a pass
    through the stock had changed nothing.
    """
    last = _latest.get(board.race)
    if last and last.seq == board.seq:
        return last.move
    adviser = last.adviser if last and last.seq + 1 == board.seq else new_adviser()
    move = adviser(board)
    _latest[board.race] = _Advice(adviser, board.seq, move)
    return move

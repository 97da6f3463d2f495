"""A game as views."""

from collections.abc import Sequence

from soliracer_client.protocol.replies import Frame
from soliracer_engine import Position

from ..workers.turns import in_turns

Timed = tuple[str | None, int | None]
"""A move and its time. The first of a game stands for the deal, and has no move."""


async def page_of_frames(
    position: Position, moves: Sequence[Timed], offset: int, limit: int, at_seq: int = 0
) -> list[Frame]:
    """`position` is the one after `at_seq` moves."""
    frames = []
    async for seq, (move, elapsed_ms) in in_turns(
        enumerate(moves[at_seq : offset + limit], at_seq)
    ):
        if move and seq > at_seq:
            position = position.play(move)
        if seq >= offset:
            frames.append(Frame(seq=seq, move=move, elapsed_ms=elapsed_ms, view=position.view))
    return frames

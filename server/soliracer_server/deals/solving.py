"""The work of the stock's child process."""

import time
from functools import reduce

from soliracer_engine import Options, Position, deal, solve


def find_win(game: str, options: Options, seed: str, cpu_s: float) -> str | None:
    """A winning line, its moves joined by spaces."""
    opening = deal(game, seed, options)
    deadline = time.process_time() + cpu_s
    moves = solve(opening, lambda: time.process_time() < deadline).moves
    # The promise of a winnable deal rests on the rules, not on the solver.
    return " ".join(moves) if reduce(Position.play, moves, opening).status == "won" else None

"""The work of the stock's child process."""

import time

from soliracer_engine import Rules, solve
from soliracer_engine.position import opening

from ..core.codes import new_secret


def find_win(rules: Rules, cpu_s: float) -> tuple[int, tuple[str, str] | None]:
    """How many secret seeds were tried and, if one was won, that seed and its line."""
    deadline, tried = time.process_time() + cpu_s, 0
    while not tried or time.process_time() < deadline:
        seed, tried = new_secret(), tried + 1
        # `won` is the engine's verdict on the line, and not the search's.
        solution = solve(opening(rules, seed), lambda: time.process_time() < deadline)
        if solution.won:
            return tried, (seed, " ".join(solution.moves))
    return tried, None

"""Making the books. Work is counted and never timed, so every machine writes the same bytes."""

from itertools import count, islice

import msgspec

from soliracer_engine import deal
from soliracer_engine.solver import solve_by
from soliracer_engine.solver.tunings import plain_tuning

from .book import GRADES, WinnableDeal, series, unfiltered_name, winnable_name

UNFILTERED_GAMES = ("forty-thieves-3", "triple-left")
WINNABLE_GAMES = (*UNFILTERED_GAMES, "klondike")
UNFILTERED_SIZE = 200
WINNABLE_SIZE = 60
MAX_WORK = 1_000


def book_files(game: str, size: int = WINNABLE_SIZE) -> dict[str, bytes]:
    """The names and contents of the files that hold the books of `game`."""
    files = {winnable_name(game): msgspec.json.Encoder().encode_lines(_graded(game, size))}
    if game in UNFILTERED_GAMES:
        seeds = islice(series(game), UNFILTERED_SIZE)
        files[unfiltered_name(game)] = "".join(f"{seed}\n" for seed in seeds).encode()
    return files


def find_win(game: str, seed: str) -> tuple[int, tuple[str, ...]] | None:
    """The work that it takes to win a deal and the line, unless that is more than `MAX_WORK`."""
    calls = count(1)
    # By the weights that never change, so that a better solver leaves the books as they are.
    solution = solve_by(plain_tuning, deal(game, seed), lambda: next(calls) < MAX_WORK)
    return (next(calls), solution.moves) if solution.won else None


def _graded(game: str, size: int) -> list[WinnableDeal]:
    """The first wins among the seeds, from least work to most, in equal shares for each grade."""
    wins = ((*win, seed) for seed in series(game) if (win := find_win(game, seed)))
    return [
        WinnableDeal(seed, GRADES[place * len(GRADES) // size], work, moves)
        for place, (work, moves, seed) in enumerate(sorted(islice(wins, size)))
    ]

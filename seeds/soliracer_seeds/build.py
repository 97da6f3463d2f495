"""Making the books. Work is counted and never timed, so every machine writes the same bytes."""

from collections.abc import Iterator
from itertools import count, islice

import msgspec

from soliracer_engine import deal, solve

from .book import GRADES, WinnableDeal, series, unfiltered_name, winnable, winnable_name

UNFILTERED_GAMES = ("forty-thieves-3", "triple-left")
UNFILTERED_SIZE = 200
WINNABLE_SIZE = 60
MAX_WORK = 2_000

_Win = tuple[int, tuple[str, ...], str]
"""The work, the line and the seed."""


def book_files(game: str, size: int = WINNABLE_SIZE) -> dict[str, bytes]:
    """The names and contents of the files that hold the books of `game`."""
    # From least work to most, in equal shares for each grade.
    graded = [
        WinnableDeal(seed, GRADES[place * len(GRADES) // size], work, moves)
        for place, (work, moves, seed) in enumerate(sorted(islice(_wins(game), size)))
    ]
    files = {winnable_name(game): msgspec.json.Encoder().encode_lines(graded)}
    if game in UNFILTERED_GAMES:
        seeds = islice(series(game), UNFILTERED_SIZE)
        files[unfiltered_name(game)] = "".join(f"{seed}\n" for seed in seeds).encode()
    return files


def _wins(game: str) -> Iterator[_Win]:
    """In the order of the seeds. A better solver leaves what is already published as it is."""
    published = {entry.seed: entry for entry in winnable(game)}
    for seed in series(game):
        if entry := published.pop(seed, None):
            yield entry.work, entry.moves, seed
        elif not published and (win := _find_win(game, seed)):
            yield win


def _find_win(game: str, seed: str) -> _Win | None:
    calls = count(1)
    solution = solve(deal(game, seed), lambda: next(calls) < MAX_WORK)
    return (next(calls), solution.moves, seed) if solution.won else None

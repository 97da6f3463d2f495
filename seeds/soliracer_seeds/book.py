"""What the books hold, and reading them."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Literal, get_args

import msgspec

Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = get_args(Grade)

FOLDER = Path(__file__).parent / "books"


class WinnableDeal(msgspec.Struct, frozen=True):
    """A seed with a line that wins it. `work` is how much searching the line took to find."""

    seed: str
    grade: Grade
    work: int
    moves: tuple[str, ...]


def series(game: str) -> Iterator[str]:
    """The endless series of seeds that every book of `game` is taken from."""
    return (f"{game}-{number:03}" for number in count(1))


def unfiltered_name(game: str) -> str:
    return f"{game}.unfiltered.txt"


def winnable_name(game: str) -> str:
    return f"{game}.winnable.jsonl"


@cache
def unfiltered(game: str) -> tuple[str, ...]:
    """Fixed seeds that nothing has picked over, or none if `game` has no such book."""
    return tuple(_read(unfiltered_name(game)).decode().splitlines())


@cache
def winnable(game: str) -> tuple[WinnableDeal, ...]:
    """Graded deals with their winning lines, or none if `game` has no such book."""
    return tuple(msgspec.json.Decoder(WinnableDeal).decode_lines(_read(winnable_name(game))))


def _read(name: str) -> bytes:
    # Matching a listing, rather than joining a path, keeps a caller's text inside the folder.
    return next((path.read_bytes() for path in FOLDER.iterdir() if path.name == name), b"")

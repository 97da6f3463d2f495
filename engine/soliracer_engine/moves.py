"""Moves as text: ``d``, ``r``, ``u``, ``FROM-TO`` or ``FROM-TO:COUNT``."""

from .errors import MalformedMove

DRAW, REDEAL, UNDO = "d", "r", "u"

MAX_PILES = 28
MAX_CELLS = 8
# Every spot has a number: the piles from 0, then the cells, the waste and the foundations.
CELL = MAX_PILES
WASTE = CELL + MAX_CELLS
FOUNDATION = WASTE + 1

SPOTS = (
    *(f"t{number}" for number in range(1, MAX_PILES + 1)),
    *(f"c{number}" for number in range(1, MAX_CELLS + 1)),
    "w",
    "f",
)
NAMES = tuple(tuple(f"{source}-{target}" for target in SPOTS) for source in SPOTS[:FOUNDATION])
"""``NAMES[source][target]`` is the text of a move."""

PILES = {
    name: (source, target)
    for source, row in enumerate(NAMES)
    for target, name in enumerate(row)
    if target != WASTE or source < CELL
}
"""The source and target of every ``FROM-TO``."""

_CANONICAL = {name: name for name in (DRAW, REDEAL, UNDO, *PILES)}
_COUNTS = {str(count) for count in range(1, 1000)}


def parse_move(text: str) -> str:
    """The move in its canonical spelling. Raises `MalformedMove`."""
    if move := _CANONICAL.get(text) or _CANONICAL.get(tidy := text.strip().lower()):
        return move
    spots, _, count = tidy.partition(":")
    if spots in PILES and count in _COUNTS:
        return tidy
    raise MalformedMove(
        "{typed!r} is not a move: write d, r, u or FROM-TO, as in w-f, t3-t7 or t3-t7:2.",
        reason="not_a_move",
        typed=text[:20],
    )


def read_move(text: str) -> tuple[int, int, int] | None:
    """The source, the target and the count (0 if none is given), or None for `d`, `r` and `u`."""
    spots, _, count = parse_move(text).partition(":")
    return (*PILES[spots], int(count or 0)) if spots in PILES else None

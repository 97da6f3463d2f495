"""Moves as text: ``d``, ``r``, ``u`` or ``FROM-TO``."""

from .errors import MalformedMove

DRAW, REDEAL, UNDO = "d", "r", "u"

MAX_PILES = 12
# Tableau piles count from 0, and these two follow them, so that all of them index NAMES.
WASTE = MAX_PILES
FOUNDATION = MAX_PILES

_TABLEAU = [f"t{number}" for number in range(1, MAX_PILES + 1)]
NAMES = tuple(
    tuple(f"{source}-{target}" for target in (*_TABLEAU, "f")) for source in (*_TABLEAU, "w")
)
"""``NAMES[source][target]`` is the text of a move."""

PILES = {
    name: (source, target) for source, row in enumerate(NAMES) for target, name in enumerate(row)
}
"""The source and target of every ``FROM-TO``."""

_CANONICAL = {name: name for name in (DRAW, REDEAL, UNDO, *PILES)}


def parse_move(text: str) -> str:
    """The move in its canonical spelling. Raises `MalformedMove`."""
    move = _CANONICAL.get(text) or _CANONICAL.get(text.strip().lower())
    if move is None:
        raise MalformedMove(
            f"{text[:20]!r} is not a move: write d, r, u or FROM-TO, as in w-f or t3-t7."
        )
    return move

"""What changed between two views of one game, as a lean board tells it."""

from itertools import compress
from operator import is_not

from .moves import MAX_PILES, SPOTS
from .view import Pile, View

Changes = tuple[dict[str, list[int | str]], dict[str, object]]
"""By pile, how many cards stay and then those that lie on them; and the other fields, whole."""

OTHER_FIELDS = ("stock", "redeals", "foundations", "score", "undo", "cells")


def changes(before: View, after: View) -> Changes:
    """The compiled core must equal it. The engine shares the piles that a move leaves alone."""
    piles: dict[str, list[int | str]] = {}
    if before.tableau is not after.tableau:
        for index in compress(range(MAX_PILES), map(is_not, before.tableau, after.tableau)):
            if (old := before.tableau[index]) != (new := after.tableau[index]):
                piles[SPOTS[index]] = _pile_change(old, new)
    if before.waste is not after.waste and before.waste != after.waste:
        piles["w"] = _pile_change(before.waste, after.waste)
    fields = {}
    for name in OTHER_FIELDS:
        if (value := getattr(after, name)) != getattr(before, name):
            fields[name] = value
    return piles, fields


def _pile_change(old: Pile, new: Pile) -> list[int | str]:
    kept = len(old) if len(old) < len(new) else len(new)
    while old[:kept] != new[:kept]:
        kept -= 1
    return [kept, *new[kept:]]

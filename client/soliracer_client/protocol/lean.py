"""What a lean connection gets in place of most whole standings and boards."""

from itertools import compress
from operator import is_not
from typing import Any, Literal

from msgspec import UNSET, UnsetType

from soliracer_engine.moves import MAX_PILES, SPOTS
from soliracer_engine.ranking import Status
from soliracer_engine.view import Pile, View

from .common import Event, Message


class PartialStandings(Event, tag="standings", kw_only=True):
    """Each row has `player` and the fields that changed. A row that did not change is left out.

    Lay them over the last whole table, from `race` or `standings`, and sort that by `rank`.
    Its `host_online` still holds.
    """

    race: str
    partial: Literal[True]
    hidden: bool
    player_count: int
    standings: list[dict[str, Any]]


class PartialBoard(Message, tag="board", kw_only=True):
    """The reply to a `move`, to be laid over the board whose `seq` the request named.

    Each of `piles` (`t1`…, `w`) is how many of its bottom cards stay, then the cards that now lie
    on them. `view` has those of the view's other fields that changed, each whole. Any other field
    of `board` is there only if it changed, and `legal` never is.
    """

    partial: Literal[True]
    seq: int
    piles: dict[str, list[int | str]]
    view: dict[str, Any]
    status: Status | UnsetType = UNSET
    started_at: int | UnsetType = UNSET
    ends_at: int | UnsetType = UNSET


def partial_board(before: View, after: View, seq: int) -> PartialBoard:
    """What changed between two views. The engine shares the parts that a move leaves alone."""
    piles: dict[str, list[int | str]] = {}
    view: dict[str, Any] = {}
    if before.tableau is not after.tableau:
        for index in compress(range(MAX_PILES), map(is_not, before.tableau, after.tableau)):
            if (old := before.tableau[index]) != (new := after.tableau[index]):
                piles[SPOTS[index]] = _pile_change(old, new)
    if before.waste is not after.waste and before.waste != after.waste:
        piles["w"] = _pile_change(before.waste, after.waste)
    if before.stock != after.stock:
        view["stock"] = after.stock
    if before.redeals != after.redeals:
        view["redeals"] = after.redeals
    if before.foundations is not after.foundations and before.foundations != after.foundations:
        view["foundations"] = after.foundations
    if before.score != after.score:
        view["score"] = after.score
    if before.undo != after.undo:
        view["undo"] = after.undo
    if before.cells != after.cells:
        view["cells"] = after.cells
    return PartialBoard(partial=True, seq=seq, piles=piles, view=view)


def _pile_change(old: Pile, new: Pile) -> list[int | str]:
    kept = len(old) if len(old) < len(new) else len(new)
    while old[:kept] != new[:kept]:
        kept -= 1
    return [kept, *new[kept:]]

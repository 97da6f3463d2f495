"""What a lean connection gets in place of most whole standings and boards."""

from typing import Any, Literal

from msgspec import UNSET, UnsetType

from soliracer_engine.ranking import Status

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

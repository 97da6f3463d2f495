"""The standings that a lean connection gets in place of most whole ones."""

from typing import Any, Literal

from .common import Event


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

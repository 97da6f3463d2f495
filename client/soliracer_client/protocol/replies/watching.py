"""Watching a player's board."""

from soliracer_engine import View

from ..common import Event


class Spectated(Event, kw_only=True):
    """An event: what `player` saw after `seq` moves. Some may be skipped when they come fast."""

    race: str
    player: str
    seq: int
    view: View

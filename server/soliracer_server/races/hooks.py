"""What other features may take part in. Those with a `RaceEdit` run in its transaction."""

from collections.abc import Collection, Mapping

from ..core.hooks import Hook
from ..core.peer import Peer, Visitor
from .store.edit import RaceEdit
from .store.rows import RaceRow

race_finished = Hook[[RaceEdit], None]()
"""Exactly once for each race, an expired lobby too. Every attempt has its last state."""

entry_voided = Hook[[RaceEdit, str, bool], None]()
"""A player's entry was struck (True), or restored."""

race_starting = Hook[[RaceEdit], None]()
"""Somebody asks to start a live race. A listener may refuse."""

check_entry = Hook[[RaceEdit, str], None]()
"""A player asks to enter, or to begin their attempt. A listener may refuse."""

rematch_created = Hook[[RaceRow, RaceEdit], None]()
"""The old race, and the new one."""

check_viewer = Hook[[RaceRow, Visitor], None]()
"""Somebody asks about a `private` race. A listener may refuse."""

outsiders = Hook[[RaceRow, Mapping[Peer, str | None]], Collection[Peer]]()
"""Which followers of a `private` race, each with their link, may no longer follow it."""

is_referee = Hook[[RaceRow, str], bool]()
"""Whether a player may void the race's entries, and see those that were."""

is_muted = Hook[[RaceEdit, str], bool]()
"""Whether a host has muted the player in this race, or in an earlier one of its chain."""

final_fields = Hook[[RaceRow], Mapping[str, Mapping[str, object]]]()
"""More fields of `Standing` for a finished race, by player. Asked again after each edit."""

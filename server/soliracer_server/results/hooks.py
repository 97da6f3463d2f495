"""What other features may take part in."""

from collections.abc import Mapping
from typing import NamedTuple

from ..core.hooks import Hook
from ..races.store.rows import RaceRow


class Occasion(NamedTuple):
    title: str
    path: str


occasion_of = Hook[[RaceRow], Occasion | None]()
"""What a shared result names and links to, in place of the game and the race."""

own_final_fields = Hook[[RaceRow, str], Mapping[str, object]]()
"""As `final_fields`, for one player's row in a list of races."""

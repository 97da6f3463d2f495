"""What other features may take part in."""

from typing import NamedTuple

from ..core.hooks import Hook
from ..races.store.rows import RaceRow


class Occasion(NamedTuple):
    title: str
    path: str


occasion_of = Hook[[RaceRow], Occasion | None]()
"""What a shared result names and links to, in place of the game and the race."""

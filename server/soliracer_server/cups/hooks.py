"""What other features may take part in. A hook's transaction holds the cup's lock."""

from ..core.hooks import Hook
from ..db.database import Transaction
from .rows import CupRow

cup_starting = Hook[[Transaction, CupRow], None]()
"""Ten minutes ahead, or as soon after that as may be. Once, unless the cup is then put off."""

start_changed = Hook[[Transaction, CupRow], None]()
"""After `cup_starting`, the cup was moved, started early or cancelled."""

cup_finished = Hook[[Transaction, CupRow], None]()
"""Exactly once, and not on a cancellation."""

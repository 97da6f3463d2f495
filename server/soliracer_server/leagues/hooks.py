"""What other features may take part in. A transaction is the one that makes the change."""

from collections.abc import Collection

from ..core.hooks import Hook
from ..db.database import Transaction
from ..races.store.rows import RaceRow

member_out = Hook[[Transaction, str, str], None]()
"""A league, and a member who was removed or has left. Bans and erases have hooks of their own."""

league_ended = Hook[[Transaction, str], None]()
"""A league opens no more dailies. The operator can revive a public one."""

admitted_to_race = Hook[[RaceRow], Collection[str]]()
"""The players who may see a private race although they are no members."""

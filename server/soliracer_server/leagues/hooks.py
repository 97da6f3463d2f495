"""What other features may take part in. Each runs in the transaction that makes the change."""

from ..core.hooks import Hook
from ..db.database import Transaction

member_out = Hook[[Transaction, str, str], None]()
"""A league, and a member who was removed or has left. Bans and erases have hooks of their own."""

league_ended = Hook[[Transaction, str], None]()
"""A league opens no more dailies. The operator can revive a public one."""

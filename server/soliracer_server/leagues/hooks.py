"""What other features may take part in. Each runs in the transaction that makes the change."""

from ..core.hooks import Hook
from ..db.database import Transaction

member_out = Hook[[Transaction, str, str], None]()
"""A league, and a member who was removed or has left. Bans and erases have hooks of their own."""

league_ended = Hook[[Transaction, str], None]()
"""A league opens no more tournaments. The operator can revive a public one."""

member_moved = Hook[[Transaction, str, str, str], None]()
"""A league, a member's old identity and their new one. `member_out` follows for the old."""

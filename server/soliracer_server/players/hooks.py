"""What other features may take part in."""

from ..core.hooks import Hook
from ..core.notices import Notice
from ..db.database import Transaction

check_rename = Hook[[str], None]()
"""A player asks to change their own name. A listener may refuse."""

player_barred = Hook[[str], None]()
"""After a ban or an erase is committed: leave nobody waiting for them. It may come again."""

ban_lifted = Hook[[Transaction, str], None]()
"""In the transaction that lets a banned player back."""

player_erased = Hook[[Transaction, str], None]()
"""In the erase's transaction, once their rows have gone from each table with a `player`."""


class PlayerRenamed(Notice, frozen=True):
    """Whatever holds their name in memory reads it again. An erase sends it too."""

    player: str


class TokensReplaced(Notice, frozen=True):
    """Each server closes the player's connections whose token no longer works."""

    player: str

"""What other features may take part in."""

from collections.abc import Collection

from ..core.hooks import Hook
from ..core.notices import Notice
from ..db.database import Transaction

check_speaker = Hook[[str], None]()
"""A player would put words of their own before others. A listener may refuse."""

check_rename = Hook[[str, str], None]()
"""A player asks to take this name. A listener may refuse."""

player_barred = Hook[[str], None]()
"""After a ban or an erase is committed: leave nobody waiting for them. It may come again."""

ban_lifted = Hook[[Transaction, str], None]()
"""In the transaction that lets a banned player back."""

player_erased = Hook[[Transaction, str], None]()
"""In the erase's transaction, once their rows have gone from each table with a `player`."""

guests_lapsing = Hook[[Transaction, list[str]], Collection[str]]()
"""These are to be deleted, unless a table's column `player` names them. A listener drops the rows
that are no reason to keep them, and returns those whom it names in some other column."""


class PlayerRenamed(Notice, frozen=True):
    """Whatever holds their name in memory reads it again. So it is for a ban, or an erase."""

    player: str
    by_moderator: bool = False


class TokensReplaced(Notice, frozen=True):
    """Each server closes the player's connections whose token no longer works."""

    player: str

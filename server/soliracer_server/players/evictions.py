"""Closing the connections of banned and erased players, and taking them out of their races."""

from websockets import CloseCode

from ..core.site import Site
from ..core.topics import player_topic
from . import store as players
from .moderating import withdraw

BAN_MEMORY_MS = 5 * 60 * 1000
LOOKS = 4
LOOK_AGAIN_MS = 1000


class BanWatch:
    """Takes up where it left off, however long the database was out of reach."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._looked_at = site.now()
        self._looks_left = 0
        self._seen: set[str] = set()
        self._to_withdraw: set[str] = set()

    def wake(self) -> None:
        """Somebody may have been barred. A hello that is under way may get in a moment later."""
        self._looks_left = LOOKS
        self._site.chores.wake("bans")

    async def close_barred(self) -> int | None:
        site, now = self._site, self._site.now()
        barred = set(await players.barred_since(site.db, self._looked_at - BAN_MEMORY_MS))
        # Connected or not: whoever barred them may have been stopped just after the commit.
        self._to_withdraw = (self._to_withdraw | (barred - self._seen)) & barred
        seen, self._seen = self._seen, barred
        for player in barred:
            if topic := site.topics.get(player_topic(player)):
                reason = "This player has been banned or erased."
                for peer in topic.followers:
                    # One who is erasing themself gets their reply first.
                    if player in seen or not peer.busy:
                        peer.socket.close(CloseCode.POLICY_VIOLATION, reason)
                # Until their last request ends, they can still enter or create a race.
                self._to_withdraw.add(player)
        for player in list(self._to_withdraw):
            is_gone = site.topics.get(player_topic(player)) is None
            await withdraw(site, player)
            if is_gone:
                self._to_withdraw.discard(player)
        self._looked_at, self._looks_left = now, max(self._looks_left - 1, 0)
        return now + LOOK_AGAIN_MS if self._looks_left or self._to_withdraw else None

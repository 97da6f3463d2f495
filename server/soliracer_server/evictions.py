"""Ending the connections that would not end by themselves."""

import asyncio
import time

from websockets import CloseCode

from . import limits
from .actions.moderating import withdraw
from .live.peer import Peer
from .site import Site
from .store import players

BAN_MEMORY_MS = 5 * 60 * 1000
CLOSE_S = 0.5


class BanWatch:
    """Takes up where it left off, however long the database was out of reach."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._looked_at = site.now()
        self._to_withdraw: set[str] = set()

    async def close_barred(self) -> None:
        site, now = self._site, self._site.now()
        if barred := set(await players.barred_since(site.db, self._looked_at - BAN_MEMORY_MS)):
            peers = [peer for peer in site.peers if peer.token and peer.player.id in barred]
            await asyncio.gather(*map(_close, peers))
            # Until now they could still enter or create a race.
            self._to_withdraw.update(peer.player.id for peer in peers)
        self._looked_at = now
        for player in list(self._to_withdraw):
            await withdraw(site, player)
            self._to_withdraw.remove(player)


async def _close(peer: Peer) -> None:
    # A close waits for the other end, which need not be reading.
    try:
        async with asyncio.timeout(CLOSE_S):
            reason = "The operator has banned or erased this player."
            await peer.socket.close(CloseCode.POLICY_VIOLATION, reason)
    except TimeoutError:
        peer.socket.transport.abort()


class StallWatch:
    """Finds readers that stall short of `UNSENT_BYTES`, behind whom keepalive waits for ever."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._since: dict[tuple[Peer, int], float] = {}
        """When each connection was first seen with this many bytes unsent."""

    async def drop_stalled(self) -> None:
        now = time.monotonic()
        self._since = {
            (peer, unsent): self._since.get((peer, unsent), now)
            for peer in self._site.peers
            if not peer.socket.transport.is_closing()
            and (unsent := peer.socket.transport.get_write_buffer_size())
        }
        for (peer, _), since in self._since.items():
            if now - since >= limits.STALL_S:
                peer.drop()

"""Finding the connections that have gone silent, or have stopped reading."""

import time
from math import ceil

from websockets import CloseCode

from ..core import limits
from ..core.chores import Chore
from ..core.site import Site
from ..workers.turns import in_turns
from .admission import Admission
from .websocket import Socket

# A crowd that goes quiet at once is pinged in shares, since its pongs would hold up moves.
PATROLS_TO_PING_ALL = 5
FEW_PINGS = 500
LATEST_PING_S = 5


class Watchdog:
    def __init__(self, site: Site) -> None:
        self._sessions = site.get(Admission).sessions
        self._stalled_since: dict[tuple[Socket, int], float] = {}
        """When each socket was first seen with this many bytes unsent."""

    async def patrol(self) -> None:
        stalled = {}
        pings_left = max(FEW_PINGS, ceil(len(self._sessions) / PATROLS_TO_PING_ALL))
        async for session in in_turns(list(self._sessions)):
            socket, peer, now = session.socket, session.peer, time.monotonic()
            if not socket.is_open:
                continue
            silent_s = socket.silent_s(now)
            patience_s = limits.PING_S + (0 if pings_left > 0 else LATEST_PING_S)
            if silent_s > limits.SILENCE_S:
                socket.close(CloseCode.INTERNAL_ERROR, "keepalive ping timeout")
            elif silent_s > patience_s and socket.pinged_at < socket.heard_at:
                socket.ping()
                pings_left -= 1
            if peer.is_silent != (silent_s > limits.OFFLINE_S):
                peer.set_silent(not peer.is_silent)
            if unsent := socket.transport.get_write_buffer_size():
                since = stalled[socket, unsent] = self._stalled_since.get((socket, unsent), now)
                if now - since >= limits.STALL_S:
                    socket.drop()
        self._stalled_since = stalled


def patrols() -> Chore:
    every_s = min(1, limits.STALL_S / 5)
    return Chore("connections", lambda site: site.get(Watchdog).patrol(), every_s)

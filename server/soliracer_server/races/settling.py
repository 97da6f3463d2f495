"""Making the changes that time brings: starts, time-outs and finishes."""

import asyncio
import logging
import time
from collections.abc import Iterable

from ..core.site import Site
from ..db.database import Unavailable
from .editing import BETWEEN_EDITS_S, needs_settling, settle
from .live.rooms import Rooms
from .outages import Outages
from .store import races

log = logging.getLogger(__name__)

DUE_PER_SWEEP = 200
BROKEN_RACE_REST_S = 10.0
PLAYED_OUT_EVERY_S = 4
# Each server leaves a stored race this long to the one before it, or all would settle every race.
TURN_MS = 1000


class Settler:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._broken_until: dict[str, float] = {}
        self._played_out_at = float("-inf")

    async def settle_rooms(self) -> int | None:
        """Another server may have stored the change already, but followers here wait for it."""
        site, rooms = self._site, self._site.get(Rooms)
        await rooms.release_unused()
        await rooms.send_owed_boards()
        now, resumed_at = site.now(), site.get(Outages).resumed_at
        # This runs ten times a second for every room, so most are passed over without a call.
        doubtful = (
            room
            for room in rooms.all()
            if (room.race.due_at or now) <= now
            or room.race.resumed_at < resumed_at
            or not room.leaderboard.playing
        )
        due = [room for room in doubtful if needs_settling(site, room) or room.is_played_out]
        more = await self._settle_each(room.code for room in due)
        return site.now() + int(BETWEEN_EDITS_S * 1000) if more else None

    async def settle_stored(self) -> int | None:
        """Races that no server need hold in memory. Returns when the next is due."""
        site, rank = self._site, self._site.presence.rank
        if rank == 0 and time.monotonic() > self._played_out_at + PLAYED_OUT_EVERY_S:
            await self._settle_each(await races.played_out(site.db))
            self._played_out_at = time.monotonic()
        wait_ms = rank * TURN_MS
        while (due_at := await races.next_due(site.db)) is not None:
            if due_at + wait_ms > site.now():
                return due_at + wait_ms
            most = DUE_PER_SWEEP + len(self._broken_until)
            due = await races.due(site.db, site.now() - wait_ms, most)
            await self._settle_each(due)
            if self._broken_until.keys() >= set(due):
                return site.now() + 1000
            await asyncio.sleep(BETWEEN_EDITS_S)
        return None

    async def _settle_each(self, codes: Iterable[str]) -> bool:
        """True if more is due in any of these races."""
        now, more = time.monotonic(), False
        self._broken_until = {code: at for code, at in self._broken_until.items() if at > now}
        for code in codes:
            if code in self._broken_until:
                continue
            try:
                more |= await settle(self._site, code)
            except Unavailable:
                raise
            except Exception:
                # One broken race must neither keep the others from finishing nor flood the log.
                self._broken_until[code] = now + BROKEN_RACE_REST_S
                self._site.metrics.faults.inc()
                log.exception("Race %s could not be settled", code)
        return more

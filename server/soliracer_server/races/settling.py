"""Making the changes that time brings: starts, time-outs and finishes."""

import asyncio
import logging
import time
from collections.abc import Iterable

from ..core.site import Site
from ..db.database import Unavailable
from .editing import BETWEEN_EDITS_S, settle
from .live.rooms import Rooms
from .store import races

log = logging.getLogger(__name__)

DUE_PER_SWEEP = 200
BROKEN_RACE_REST_S = 10.0
# Nobody here waits for a race that is not in memory, so the database is asked less often.
ASK_EVERY_S = 0.5


class Settler:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._broken_until: dict[str, float] = {}
        self._found_none_at = float("-inf")

    async def settle_due(self) -> None:
        site = self._site
        while True:
            due = await self._due_in_database()
            if not await self._settle_each(dict.fromkeys([*due, *site.get(Rooms).due(site.now())])):
                return
            await asyncio.sleep(BETWEEN_EDITS_S)

    async def tidy(self) -> None:
        await self._site.get(Rooms).release_unused()
        await self._settle_each(await races.played_out(self._site.db))

    async def _due_in_database(self) -> list[str]:
        if time.monotonic() - self._found_none_at < ASK_EVERY_S:
            return []
        most = DUE_PER_SWEEP + len(self._broken_until)
        due = await races.due(self._site.db, self._site.now(), most)
        if not due:
            self._found_none_at = time.monotonic()
        return due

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

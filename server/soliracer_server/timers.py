"""What a server does unasked. Every chore is safe for several servers to do at once."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial

from . import limits
from .actions.dailies import open_public_dailies
from .actions.editing import BETWEEN_EDITS_S, settle
from .evictions import BanWatch, StallWatch
from .house_bots import HouseBots
from .live import standings
from .site import Site
from .store import races
from .store.database import Unavailable

log = logging.getLogger(__name__)

DUE_PER_SWEEP = 200
BROKEN_RACE_REST_S = 10.0
PAUSE_AFTER_FAULT_S = 1.0


@asynccontextmanager
async def running_timers(site: Site) -> AsyncIterator[None]:
    house_bots, settler = HouseBots(site), _Settler(site)
    chores: dict[str, tuple[float, Callable[[], Awaitable[None]]]] = {
        "deadlines": (0.1, settler.settle_due),
        "hints": (0.2, site.rooms.exchange_hints),
        "standings": (standings.INTERVAL_S, partial(standings.send_outdated_standings, site.rooms)),
        "deals": (0.2, site.deals.refill),
        "house bots": (0.5, house_bots.adopt),
        "dailies": (1.0, partial(open_public_dailies, site)),
        "tidying": (1.0, settler.tidy),
        "bans": (1.0, BanWatch(site).close_barred),
        "stalls": (limits.STALL_S / 5, StallWatch(site).drop_stalled),
    }
    tasks = [asyncio.create_task(_repeat(site, name, *chore)) for name, chore in chores.items()]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await house_bots.close()
        await site.deals.worker.close()


async def _repeat(
    site: Site, name: str, interval_s: float, chore: Callable[[], Awaitable[None]]
) -> None:
    waiting = False
    while True:
        began = time.monotonic()
        try:
            await chore()
            if waiting:
                log.info("The timer for %s has the database again", name)
            waiting = False
        except Unavailable as error:
            if not waiting:
                log.warning("The timer for %s waits for the database: %s", name, error)
            waiting = True
        except Exception:
            site.metrics.faults.inc()
            log.exception("The timer for %s failed, and goes on", name)
            await asyncio.sleep(PAUSE_AFTER_FAULT_S)
        await asyncio.sleep(max(interval_s - (time.monotonic() - began), interval_s / 10))


class _Settler:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._broken_until: dict[str, float] = {}

    async def settle_due(self) -> None:
        site = self._site
        while True:
            most = DUE_PER_SWEEP + len(self._broken_until)
            due = await races.due(site.db, site.now(), most)
            if not await self._settle_each(dict.fromkeys([*due, *site.rooms.due(site.now())])):
                return
            await asyncio.sleep(BETWEEN_EDITS_S)

    async def tidy(self) -> None:
        await self._site.rooms.release_unused()
        await self._settle_each(await races.played_out(self._site.db))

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

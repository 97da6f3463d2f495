"""What a server does unasked. Every chore is safe for several servers to do at once."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial

from websockets import CloseCode

from .actions.dailies import open_public_dailies
from .actions.editing import settle
from .house_bots import HouseBots
from .live import standings
from .site import Site
from .store import players, races
from .store.database import Unavailable

log = logging.getLogger(__name__)

DUE_PER_SWEEP = 200
BAN_MEMORY_MS = 5 * 60 * 1000
PAUSE_AFTER_FAULT_S = 1.0


@asynccontextmanager
async def running_timers(site: Site) -> AsyncIterator[None]:
    house_bots = HouseBots(site)
    chores: dict[str, tuple[float, Callable[[], Awaitable[None]]]] = {
        "deadlines": (0.1, partial(settle_due_races, site)),
        "hints": (0.2, site.rooms.exchange_hints),
        "standings": (standings.INTERVAL_S, partial(standings.send_outdated_standings, site.rooms)),
        "deals": (0.2, site.deals.refill),
        "house bots": (0.5, house_bots.adopt),
        "dailies": (1.0, partial(open_public_dailies, site)),
        "tidying": (1.0, partial(_tidy, site)),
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


async def settle_due_races(site: Site) -> None:
    await _settle_each(site, await races.due(site.db, site.now(), DUE_PER_SWEEP))


async def _settle_each(site: Site, codes: Iterable[str]) -> None:
    for code in codes:
        try:
            await settle(site, code)
        except Unavailable:
            raise
        except Exception:
            # One broken race must not keep the others from finishing.
            site.metrics.faults.inc()
            log.exception("Race %s could not be settled", code)


async def _tidy(site: Site) -> None:
    site.rooms.release_unused()
    if barred := set(await players.barred_since(site.db, site.now() - BAN_MEMORY_MS)):
        sockets = [peer.socket for peer in site.peers if peer.token and peer.player.id in barred]
        reason = "The operator has banned or erased this player."
        await asyncio.gather(*(s.close(CloseCode.POLICY_VIOLATION, reason) for s in sockets))
    await _settle_each(site, await races.played_out(site.db))

"""What a server does unasked. Every chore is safe for several servers to do at once."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, NamedTuple

from ..db.database import Unavailable

if TYPE_CHECKING:
    from .site import Site

log = logging.getLogger(__name__)

PAUSE_AFTER_FAULT_S = 1.0


class Timer(NamedTuple):
    name: str
    interval_s: float
    chore: Callable[[Site], Awaitable[None]]


@asynccontextmanager
async def running_timers(site: Site, timers: Iterable[Timer]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(_repeat(site, timer)) for timer in timers]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _repeat(site: Site, timer: Timer) -> None:
    name, interval_s, chore = timer
    waiting = False
    while True:
        began = time.monotonic()
        try:
            await chore(site)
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

"""The queue of due work: what a server does unasked.

A chore does what is due and says when it is next due, and whoever makes work for it wakes it.
Every chore is safe to do early, and for several servers to do at once.
"""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, NamedTuple

from ..db.database import Transaction, Unavailable
from .notices import Notice

if TYPE_CHECKING:
    from .site import Site

log = logging.getLogger(__name__)

RETRY_S = 0.25
RETRY_AFTER_FAULT_S = 1.0
# So that a chore which is always due cannot take the whole event loop.
REST_S = 0.005


class Chore(NamedTuple):
    name: str
    work: Callable[[Site], Awaitable[int | None]]
    """Returns when it is next due, on the site's clock, if it knows."""
    every_s: float = 60
    """It is done at least this often, woken or not."""
    on_news: bool = False
    """It is woken when another process may have written to the database."""


class ChoreDue(Notice, frozen=True):
    chore: str
    at: int | None


class _Entry:
    """A chore's place in the queue."""

    def __init__(self, site: Site, chore: Chore) -> None:
        self.chore = chore
        self.due_at: float = 0
        self.doing = asyncio.Lock()
        self._site = site
        self._alarm: asyncio.TimerHandle | None = None
        self._is_due = asyncio.Event()
        self._lacks_database = False

    def set_alarm(self) -> None:
        self.stop_alarm()
        if (wait_ms := self.due_at - self._site.now()) > 0:
            self._alarm = asyncio.get_running_loop().call_later(wait_ms / 1000, self._is_due.set)
        else:
            self._is_due.set()

    def stop_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    def bring_forward(self, at: float) -> None:
        if at < self.due_at:
            self.due_at = at
            self.set_alarm()

    async def do(self) -> None:
        async with self.doing:
            self._is_due.clear()
            self.due_at = self._site.now() + self.chore.every_s * 1000
            self.set_alarm()
            if (at := await self.chore.work(self._site)) is not None:
                self.bring_forward(at)

    async def repeat(self) -> None:
        while True:
            if not (pause_s := await self._try()):
                rested_at = time.monotonic() + REST_S
                await self._is_due.wait()
                pause_s = rested_at - time.monotonic()
            if pause_s > 0:
                await asyncio.sleep(pause_s)

    async def _try(self) -> float:
        """How long to wait before trying again, or 0 if it was done."""
        name = self.chore.name
        try:
            await self.do()
        except Unavailable as error:
            if not self._lacks_database:
                log.warning("The chore for %s waits for the database: %s", name, error)
            self._lacks_database = True
            return RETRY_S
        except Exception:
            self._site.metrics.faults.inc()
            log.exception("The chore for %s failed, and goes on", name)
            return RETRY_AFTER_FAULT_S
        if self._lacks_database:
            log.info("The chore for %s has the database again", name)
        self._lacks_database = False
        return 0


class Chores:
    def __init__(self, site: Site) -> None:
        self._site = site
        chores = (chore for feature in site.features for chore in feature.chores)
        self._entries = {chore.name: _Entry(site, chore) for chore in chores}

    def wake(self, name: str, at: int | None = None) -> None:
        """Have this server do it by `at`, or now. One that is under way is done again."""
        self._entries[name].bring_forward(at or 0)

    async def wake_everywhere(self, tx: Transaction, name: str, at: int | None = None) -> None:
        """Have every server do it by `at`, or now, once `tx` is committed."""
        tx.after_commit.append(lambda: self.wake(name, at))
        await self._site.notices.publish(tx, ChoreDue(name, at))

    async def take_notice(self, notice: ChoreDue) -> None:
        # While a cluster upgrades, it may be a chore of another version.
        if notice.chore in self._entries:
            self.wake(notice.chore, notice.at)

    async def run(self, name: str) -> None:
        """Do it now, and wait until it is done."""
        await self._entries[name].do()

    def clock_moved(self) -> None:
        """For a clock that jumps, as a test's does."""
        for entry in self._entries.values():
            if entry.due_at <= self._site.now():
                entry.set_alarm()

    @asynccontextmanager
    async def running(self, more: Iterable[Chore] = ()) -> AsyncIterator[None]:
        self._entries |= {chore.name: _Entry(self._site, chore) for chore in more}
        tasks = [asyncio.create_task(entry.repeat()) for entry in self._entries.values()]
        tasks.append(asyncio.create_task(self._site.db.listen(self._take_news)))
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            for entry in self._entries.values():
                entry.stop_alarm()

    def _take_news(self) -> None:
        for entry in self._entries.values():
            if entry.chore.on_news:
                entry.bring_forward(0)

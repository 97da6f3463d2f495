"""Charging the event loop's time to whoever asked for it, across all their connections.

What a request costs is known only afterwards. So it is measured, and one who has spent their
share waits before their next request: nobody is refused for it.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Generator, Iterator
from contextlib import asynccontextmanager, contextmanager
from time import monotonic, thread_time
from types import coroutine
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from starlette.responses import Response

from ..core import limits
from ..core.fair_queue import FairQueue
from ..core.peer import Peer
from ..core.site import Site
from ..core.throttle import Bucket

T = TypeVar("T")

# Reading, decoding and answering a frame lie outside its handler, so these stand for them.
FRAME_MS = 0.1
FRAME_BYTES_PER_MS = 8000
BODY_BYTES_PER_MS = 50_000
REST_S = 0.005
REFUSAL_S = 0.02
# A longer wait is for a worker, which has its own queue, or for a database that is in trouble.
LONGEST_CHARGED_WAIT_MS = 250


class Budgets:
    def __init__(self, site: Site) -> None:
        self._is_on = site.settings.rate_limits
        self.players = site.throttle(limits.WORK_MS_PER_PLAYER, "work for a player")
        self.addresses = site.throttle(limits.WORK_MS_PER_ADDRESS, "work for an address")
        self.routes = site.throttle(limits.ROUTE_WORK_MS_PER_ADDRESS, "work for routes")
        # An allowance that was spent at full speed would fill the loop for a second.
        self.peaks = site.throttle(limits.PEAK_WORK_MS, "work at a time")
        self._under_way: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def place(self, asker: str, *buckets: Bucket) -> AsyncIterator[None]:
        """One of the asker's few places, or a burst would all begin before any was charged."""
        places = self._under_way.setdefault(asker, asyncio.Semaphore(limits.REQUESTS_AT_ONCE))
        async with places:
            while (wait_s := max((each.wait_s() for each in buckets), default=0)) > 0:  # noqa: ASYNC110
                await asyncio.sleep(wait_s)
            yield

    async def run(self, peer: Peer, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """In one of the player's places, and at their cost and their address's."""
        if not self._is_on:
            return await work()
        buckets = self._buckets(peer.player.id, peer.address)
        for bucket in buckets:
            bucket.spend(FRAME_MS)
        async with self.place(peer.player.id, *buckets):
            return await charged(work(), *buckets)

    def _buckets(self, asker: str, address: str) -> tuple[Bucket, ...]:
        return self.players.bucket(asker), self.peaks.bucket(asker), self.addresses.bucket(address)

    async def run_route(
        self, address: str, queue: FairQueue, work: Callable[[], Coroutine[Any, Any, Response]]
    ) -> Response:
        """A bulk GET, at its address's cost. Its body is compressed later, in a thread."""
        buckets = (self.routes.bucket(address), self.peaks.bucket(address)) if self._is_on else ()
        async with self.place(address, *buckets), queue.turn("", address):
            response = await charged(work(), *buckets[:1])
            for bucket in buckets:
                bucket.spend(len(response.body) / BODY_BYTES_PER_MS)
        return response

    @contextmanager
    def waiting(self, peer: Peer) -> Iterator[None]:
        """Charge a bulk read for the database's time: as long as the loop had nothing to do."""
        began = monotonic() - thread_time()
        try:
            yield
        finally:
            idle_ms = (monotonic() - thread_time() - began) * 1000
            self.players.spend(peer.player.id, min(idle_ms, LONGEST_CHARGED_WAIT_MS))

    async def pay_for_frame(self, peer: Peer, size: int = 0) -> None:
        """For one that is large or refused, whose cost no handler would show."""
        if not self._is_on:
            await asyncio.sleep(0)
            return
        asker = peer.player.id if peer.token else f"strangers at {peer.address}"
        buckets = self._buckets(asker, peer.address)
        async with self.place(asker, *buckets):
            for bucket in buckets:
                bucket.spend(FRAME_MS + size / FRAME_BYTES_PER_MS)
            await asyncio.sleep(REST_S)

    async def pace_refusal(self, address: str) -> None:
        """Of an HTTP request, or a flood of them would come back as fast as it is refused."""
        if self._is_on:
            async with self.place(f"refused at {address}"):
                await asyncio.sleep(REFUSAL_S)


@coroutine
def charged(work: Coroutine[Any, Any, T], *buckets: Bucket) -> Generator[Any, None, T]:
    """Await `work`, and spend a token for each millisecond of processor time that it takes."""
    thrown: BaseException | None = None
    while True:
        began = thread_time()
        try:
            awaited = work.send(None) if thrown is None else work.throw(thrown)
        except StopIteration as end:
            result: T = end.value
            return result
        finally:
            thrown = None
            spent_ms = (thread_time() - began) * 1000
            for bucket in buckets:
                bucket.spend(spent_ms)
        try:
            yield awaited
        except BaseException as error:
            thrown = error

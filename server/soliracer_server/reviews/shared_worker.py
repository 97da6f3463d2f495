"""A child process at which players take turns."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from ..core.fair_queue import FairQueue
from ..core.peer import Peer
from ..core.site import Site
from ..workers.worker import Worker
from . import limits

T = TypeVar("T")
Args = TypeVarTuple("Args")


class SharedWorker:
    """Each subclass has a process of its own, from `site.get`."""

    niceness = 10

    def __init__(self, site: Site) -> None:
        self._worker = Worker(self.niceness)
        self.queue = FairQueue(most_waiting=limits.JOBS_WAITING)
        site.closing.push_async_callback(self._worker.close)

    async def run(self, peer: Peer, job: Callable[[*Args], T], *args: *Args) -> T:
        async with self.queue.turn(peer.player.id, peer.address):
            return await self._worker.run(job, *args)


class Adviser(SharedWorker):
    niceness = 5


class Checker(SharedWorker):
    """For the moves that players bring: records, and the way to a practice position."""

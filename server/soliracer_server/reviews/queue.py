"""The reviews that this server is making, one at a time.

The queue is only in memory: whoever wants a review asks until it is there, and so queues it again
after a restart. A claim in the database keeps a second server from making the same one.
"""

import asyncio
import logging

from ..core.fair_queue import FairQueue
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Unavailable
from ..races.game import timed_moves
from ..races.store import attempts
from ..races.store.rows import Attempt, RaceRow
from ..workers.worker import Worker
from . import limits, store
from .searching import Budget, review_game, review_relaxed_game

log = logging.getLogger(__name__)

NICENESS = 19
CLAIM_S = 60


class ReviewQueue:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._worker = Worker(NICENESS)
        self._turns = FairQueue()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._askers: dict[str, str] = {}
        """Those who wait for a review, and their addresses."""
        site.closing.push_async_callback(self._close)

    def lapsed_at(self) -> int:
        """A claim from before this server's start may be its own, from before a crash."""
        return max(self._site.started_at, self._site.now() - CLAIM_S * 1000)

    def add(self, peer: Peer, race: RaceRow, attempt: Attempt) -> None:
        asker, address = peer.player.id, peer.address
        if attempt.id in self._tasks:
            return
        if asker in self._askers:
            raise Refusal(
                "unavailable",
                "own_review_first",
                "Your last review is still being made, and this one must wait.",
                retry_after_ms=1000,
            )
        neighbours = list(self._askers.values()).count(address)
        if len(self._tasks) >= limits.REVIEWS_WAITING or neighbours >= limits.REVIEWS_PER_ADDRESS:
            raise Refusal(
                "unavailable",
                "many_reviews",
                "Many reviews are being made, and this one must wait.",
                retry_after_ms=5000,
            )
        self._site.throttle(limits.REVIEWS_ASKED, "new reviews").take(asker)
        self._askers[asker] = address
        self._tasks[attempt.id] = asyncio.create_task(self._run(asker, race, attempt))

    async def _run(self, asker: str, race: RaceRow, attempt: Attempt) -> None:
        try:
            async with self._turns.turn(asker, self._askers[asker]):
                await self._make(race, attempt)
        except Unavailable:
            pass
        except Exception:
            self._site.metrics.faults.inc()
            log.exception("A review failed in race %s", race.code)
        finally:
            del self._askers[asker]
            del self._tasks[attempt.id]

    async def _make(self, race: RaceRow, attempt: Attempt) -> None:
        db = self._site.db
        async with db.transaction() as tx:
            if not await store.claim(tx, attempt, self._site.now(), self.lapsed_at()):
                return
        moves = [move for move, _ in timed_moves(await attempts.log(db, attempt.id))]
        solution = (race.solution or "").split()
        budget = Budget(limits.REVIEW_S, limits.REVIEW_HINTS_S)
        review = review_relaxed_game if race.relaxed else review_game
        found = await self._worker.run(
            review, race.game, race.options, race.seed, moves, solution, budget
        )
        async with db.transaction() as tx:
            await store.keep(tx, attempt, *found)

    async def _close(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._worker.close()

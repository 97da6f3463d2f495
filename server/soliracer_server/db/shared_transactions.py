"""Transactions that would queue for the same lock share a commit instead.

A thousand players who join one race at once then wait for a few syncs, not for a thousand.
"""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from .database import Database, StatementRefused, Transaction, Unavailable
from .group_commit import fail_all

# How long a transaction takes in more work. Moves wait for it on SQLite.
GATHER_S = 0.01


class _Turn:
    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self.begun: asyncio.Future[Transaction] = loop.create_future()
        self.succeeded: asyncio.Future[bool] = loop.create_future()
        self.committed: asyncio.Future[None] = loop.create_future()


class _RolledBack(Exception):
    pass


class SharedTransactions:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._queues: dict[str, deque[_Turn]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._commit_s = 0.0

    @asynccontextmanager
    async def transaction(self, key: str) -> AsyncIterator[Transaction]:
        """Like the database's own: a failure undoes this block alone, and the end is durable."""
        turn = _Turn()
        if key not in self._queues:
            self._queues[key] = deque()
            task = asyncio.create_task(self._serve(key))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._queues[key].append(turn)
        try:
            yield await turn.begun
            turn.succeeded.set_result(True)
            await turn.committed
        finally:
            if not turn.succeeded.done():
                turn.succeeded.set_result(False)
            # An error in one of its futures refers back to this frame.
            del turn

    async def flush(self) -> None:
        await asyncio.gather(*self._tasks)

    async def _serve(self, key: str) -> None:
        queue = self._queues[key]
        while queue:
            await self._serve_batch(queue)
        del self._queues[key]

    async def _serve_batch(self, queue: deque[_Turn]) -> None:
        waiting: list[asyncio.Future[None]] = []
        try:
            async with self._db.transaction() as tx:
                # The slower the disk, the more each commit must carry.
                until = time.monotonic() + max(GATHER_S, 2 * self._commit_s)
                if not await self._run(queue, tx, waiting):
                    raise _RolledBack
                while queue and time.monotonic() < until:
                    await self._run_in_savepoint(queue, tx, waiting)
                ended = time.monotonic()
            self._commit_s = time.monotonic() - ended
        except _RolledBack:
            return
        except Exception as error:
            fail_all(waiting, error)
            fail_all([queue.popleft().begun for _ in range(len(queue))], error)
        for committed in waiting:
            if not committed.cancelled():
                committed.set_result(None)

    async def _run_in_savepoint(
        self, queue: deque[_Turn], tx: Transaction, waiting: list[asyncio.Future[None]]
    ) -> None:
        callbacks = len(tx.after_commit)
        await tx.execute("SAVEPOINT turn")
        if not await self._run(queue, tx, waiting):
            del tx.after_commit[callbacks:]
            try:
                await tx.execute("ROLLBACK TO turn")
            except StatementRefused:
                # As SQLite does on a full disk.
                raise Unavailable("it has rolled the transaction back") from None
        await tx.execute("RELEASE turn")

    @staticmethod
    async def _run(
        queue: deque[_Turn], tx: Transaction, waiting: list[asyncio.Future[None]]
    ) -> bool:
        turn = queue.popleft()
        if not turn.begun.cancelled():
            turn.begun.set_result(tx)
        if succeeded := await turn.succeeded:
            waiting.append(turn.committed)
        return succeeded

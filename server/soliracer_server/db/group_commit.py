"""Moves that arrive during one commit share the next."""

import asyncio
import logging
import time
from collections.abc import Callable, Sized
from functools import partial
from typing import Any

from .database import Database
from .steps import MOST_STEPS, Step

log = logging.getLogger(__name__)

# Most of a commit's cost is fixed, so a busy server leaves this long between two.
GATHER_S = 0.003
# A whole round of that and a commit, so that the database's commits do not multiply with servers.
GATHER_PER_OTHER_SERVER_S = 0.006
# A crowd waits longer, since its moves need the time that more commits would take.
GATHER_PER_CONNECTION_S = 1e-6
LONGEST_GATHER_S = 0.021

Outcome = bool | Exception
"""True once a step is durable, False if its attempt had moved on or ended, or why it failed."""


class GroupCommit:
    def __init__(
        self,
        db: Database,
        on_commit: Callable[[int, float], None],
        servers: Callable[[], int] = lambda: 1,
        connections: Sized = (),
    ) -> None:
        """`on_commit` is told how many moves each commit held, and how many seconds it took."""
        self.failed_at: float | None = None
        """When the last commit failed, on the monotonic clock; None if it did not."""
        self._servers = servers
        self._connections = connections
        self._db = db
        self._last_ended = 0.0
        self._last_alone: int | None = None
        self._on_commit = on_commit
        self._loop = asyncio.get_running_loop()
        self._steps: list[Step] = []
        self._waiting: list[Callable[[Outcome], None]] = []
        self._task: asyncio.Task[None] | None = None

    def queue(self, step: Step, on_outcome: Callable[[Outcome], None]) -> None:
        self._steps.append(step)
        self._waiting.append(on_outcome)
        if self._task is None:
            self._task = self._loop.create_task(self._drain())

    def submit(self, step: Step) -> asyncio.Future[bool]:
        """`queue`, for a coroutine."""
        future: asyncio.Future[bool] = self._loop.create_future()
        self.queue(step, partial(_resolve, future))
        return future

    async def flush(self) -> None:
        if self._task is not None:
            await self._task

    async def _drain(self) -> None:
        try:
            while self._steps:
                await self._gather()
                await self._commit_batch()
        finally:
            self._task = None

    async def _gather(self) -> None:
        """One player alone on a server has nobody to wait for."""
        if len(self._steps) > 1 or self._steps[0].attempt != self._last_alone:
            crowd_s = GATHER_PER_CONNECTION_S * len(self._connections)
            cluster_s = GATHER_S + GATHER_PER_OTHER_SERVER_S * (self._servers() - 1)
            pause_s = min(max(cluster_s, crowd_s), LONGEST_GATHER_S)
            if (left_s := self._last_ended + pause_s - time.monotonic()) > 0:
                await asyncio.sleep(left_s)

    async def _commit_batch(self) -> None:
        steps, waiting = self._steps[:MOST_STEPS], self._waiting[:MOST_STEPS]
        del self._steps[:MOST_STEPS], self._waiting[:MOST_STEPS]
        began = time.monotonic()
        self._last_alone = steps[0].attempt if len(steps) == 1 else None
        try:
            refused = await self._db.advance(steps)
        except Exception as error:
            self.failed_at = time.monotonic()
            # The error's traceback holds the list, and that cycle would keep all who are in it.
            while waiting:
                self._loop.call_soon(waiting.pop(), error)
            return
        self.failed_at, self._last_ended = None, time.monotonic()
        for index, on_outcome in enumerate(waiting):
            try:
                on_outcome(index not in refused)
            except Exception:
                log.exception("A committed move could not be answered")
        moves = [step.seq - step.from_seq for step in steps]
        taken = sum(moves) - sum(moves[index] for index in refused)
        self._on_commit(taken, self._last_ended - began)


def _resolve(future: asyncio.Future[bool], outcome: Outcome) -> None:
    if future.cancelled():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)


def fail_all(futures: list[asyncio.Future[Any]], error: Exception) -> None:
    """Empties the list, which the error's traceback may hold: that cycle would keep them all."""
    while futures:
        if not (future := futures.pop()).done():
            future.set_exception(error)

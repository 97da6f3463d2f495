"""Moves that arrive during one commit share the next."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from .database import Database
from .steps import MOST_STEPS, Step

# Most of a commit's cost is fixed, so a busy server waits this long to make each one larger.
GATHER_S = 0.002


class GroupCommit:
    def __init__(self, db: Database, on_commit: Callable[[int, float], None]) -> None:
        """`on_commit` is told how many moves each commit held, and how many seconds it took."""
        self.failed_at: float | None = None
        """When the last commit failed, on the monotonic clock; None if it did not."""
        self._db = db
        self._on_commit = on_commit
        self._loop = asyncio.get_running_loop()
        self._steps: list[Step] = []
        self._outcomes: list[asyncio.Future[bool]] = []
        self._task: asyncio.Task[None] | None = None

    def submit(self, step: Step) -> asyncio.Future[bool]:
        """True once `step` is durable, and False if its attempt had moved on or ended."""
        outcome: asyncio.Future[bool] = self._loop.create_future()
        self._steps.append(step)
        self._outcomes.append(outcome)
        if self._task is None:
            self._task = self._loop.create_task(self._drain())
        return outcome

    async def flush(self) -> None:
        if self._task is not None:
            await self._task

    async def _drain(self) -> None:
        try:
            while self._steps:
                await self._commit_batch()
                if self._steps:
                    await asyncio.sleep(GATHER_S)
        finally:
            self._task = None

    async def _commit_batch(self) -> None:
        steps, outcomes = self._steps[:MOST_STEPS], self._outcomes[:MOST_STEPS]
        del self._steps[:MOST_STEPS], self._outcomes[:MOST_STEPS]
        began = time.monotonic()
        try:
            refused = await self._db.advance(steps)
        except Exception as error:
            self.failed_at = time.monotonic()
            fail_all(outcomes, error)
            return
        self.failed_at = None
        for index, outcome in enumerate(outcomes):
            if not outcome.cancelled():
                outcome.set_result(index not in refused)
        moves = [step.seq - step.from_seq for step in steps]
        taken = sum(moves) - sum(moves[index] for index in refused)
        self._on_commit(taken, time.monotonic() - began)


def fail_all(futures: list[asyncio.Future[Any]], error: Exception) -> None:
    """Empties the list, which the error's traceback may hold: that cycle would keep them all."""
    while futures:
        if not (future := futures.pop()).done():
            future.set_exception(error)

"""Moves that arrive during one commit share the next."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection

from ..metrics import Metrics
from .database import MOST_STEPS, Database
from .rows import Step

log = logging.getLogger(__name__)

# Most of a commit's cost is fixed, so a busy server waits this long to make each one larger.
GATHER_S = 0.002

Listener = Callable[[bool | Exception], None]


class GroupCommit:
    def __init__(self, db: Database, metrics: Metrics) -> None:
        self.failed_at: float | None = None
        """When the last commit failed, on the monotonic clock; None if it did not."""
        self._db = db
        self._metrics = metrics
        self._loop = asyncio.get_running_loop()
        self._steps: list[Step] = []
        self._listeners: list[Listener] = []
        self._task: asyncio.Task[None] | None = None

    def submit(self, step: Step, listener: Listener) -> None:
        """Tell `listener` True once `step` is durable, False if it came too late, or a failure."""
        self._steps.append(step)
        self._listeners.append(listener)
        if self._task is None:
            self._task = self._loop.create_task(self._drain())

    async def flush(self) -> None:
        if self._task is not None:
            await self._task

    async def _drain(self) -> None:
        try:
            while self._steps:
                steps, listeners = self._steps[:MOST_STEPS], self._listeners[:MOST_STEPS]
                del self._steps[:MOST_STEPS], self._listeners[:MOST_STEPS]
                self._tell(listeners, await self._commit(steps))
                if self._steps:
                    await asyncio.sleep(GATHER_S)
        finally:
            self._task = None

    async def _commit(self, steps: list[Step]) -> Collection[int] | Exception:
        """The indexes of the steps that were refused, or the failure."""
        began = time.monotonic()
        try:
            refused = await self._db.advance(steps)
        except Exception as error:
            self.failed_at = time.monotonic()
            return error
        self.failed_at = None
        moves = [step.seq - step.from_seq for step in steps]
        self._metrics.moves.inc(sum(moves) - sum(moves[index] for index in refused))
        self._metrics.commit_seconds.observe(time.monotonic() - began)
        return refused

    def _tell(self, listeners: list[Listener], refused: Collection[int] | Exception) -> None:
        for index, listener in enumerate(listeners):
            try:
                listener(refused if isinstance(refused, Exception) else index not in refused)
            except Exception:
                self._metrics.faults.inc()
                log.exception("The outcome of a move could not be told")

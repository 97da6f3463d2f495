"""Moves that arrive during one commit share the next."""

import asyncio
import time

from ..metrics import Metrics
from .database import Database
from .rows import Step


class GroupCommit:
    def __init__(self, db: Database, metrics: Metrics) -> None:
        self.failed_at: float | None = None
        """When the last commit failed, on the monotonic clock; None if it did not."""
        self._db = db
        self._metrics = metrics
        self._loop = asyncio.get_running_loop()
        self._steps: list[Step] = []
        self._outcomes: list[asyncio.Future[bool]] = []
        self._task: asyncio.Task[None] | None = None

    def submit(self, step: Step) -> asyncio.Future[bool]:
        """True once `step` is durable; False if its attempt had moved on. May be `Unavailable`."""
        outcome = self._loop.create_future()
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
                steps, outcomes = self._steps, self._outcomes
                self._steps, self._outcomes = [], []
                await self._commit(steps, outcomes)
        finally:
            self._task = None

    async def _commit(self, steps: list[Step], outcomes: list[asyncio.Future[bool]]) -> None:
        began = time.monotonic()
        try:
            refused = await self._db.advance(steps)
        except Exception as error:
            self.failed_at = time.monotonic()
            for outcome in outcomes:
                if not outcome.done():
                    outcome.set_exception(error)
            return
        self.failed_at = None
        moves = 0
        for index, (step, outcome) in enumerate(zip(steps, outcomes, strict=True)):
            taken = index not in refused
            moves += step.seq - step.from_seq if taken else 0
            if not outcome.done():
                outcome.set_result(taken)
        self._metrics.moves.inc(moves)
        self._metrics.commit_seconds.observe(time.monotonic() - began)

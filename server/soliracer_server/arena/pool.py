"""Playing many deals on all cores, in processes that a strategy may hang or crash."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Sequence
from contextlib import suppress

import msgspec

from .referee import Assignment, Outcome
from .worker import PULSE_S

# Without -P, a file such as random.py in the current folder would replace Python's own.
_COMMAND = (sys.executable, "-P", "-u", "-m", f"{__package__}.worker")
_MAX_LINE_BYTES = 2**26
_EXIT_S = 5


def available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


async def play_all(
    assignments: Sequence[Assignment],
    jobs: int,
    move_limit_s: float,
    on_outcome: Callable[[], None],
) -> list[Outcome]:
    """The outcome of each assignment, in order.

    Each worker has a fixed share, so that nothing about a result depends on who was quicker.
    """
    outcomes: dict[int, Outcome] = {}

    async def play_share(first: int) -> None:
        worker = _Worker(move_limit_s)
        try:
            for index in range(first, len(assignments), jobs):
                outcomes[index] = await worker.play(assignments[index])
                on_outcome()
            await worker.dismiss()
        finally:
            await worker.stop()

    async with asyncio.TaskGroup() as shares:
        for first in range(jobs):
            shares.create_task(play_share(first))
    return [outcomes[index] for index in range(len(assignments))]


class _Worker:
    """A process that is started when needed, and replaced after a deal that it did not finish."""

    def __init__(self, move_limit_s: float) -> None:
        self._move_limit_s = move_limit_s
        self._process: Process | None = None

    async def play(self, assignment: Assignment) -> Outcome:
        process = self._process or await self._start()
        assert process.stdin and process.stdout
        process.stdin.write(msgspec.json.encode(assignment) + b"\n")
        line, patience_s = b"\n", self._move_limit_s + PULSE_S
        try:
            while line == b"\n":
                line = await asyncio.wait_for(process.stdout.readline(), patience_s)
            if line:
                return msgspec.json.decode(line, type=Outcome)
            status = await asyncio.wait_for(process.wait(), patience_s)
            cause = f"The strategy ended its process, with status {status}."
        except TimeoutError:
            cause = f"The strategy gave no answer in {self._move_limit_s:g} s (see --move-seconds)."
        await self.stop()
        return Outcome(forfeit=cause)

    async def dismiss(self) -> None:
        """Give the process time to end by itself, closing its files and running `atexit`."""
        if self._process and self._process.stdin:
            self._process.stdin.write(b"\n")
            with suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), _EXIT_S)

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _start(self) -> Process:
        # A fixed hash seed fixes the order of sets, on which a strategy's choice may depend.
        env = {**os.environ, "PYTHONHASHSEED": "0"}
        self._process = await asyncio.create_subprocess_exec(
            *_COMMAND, stdin=PIPE, stdout=PIPE, env=env, limit=_MAX_LINE_BYTES
        )
        # Python's own start is not the strategy's time: it ends with the first pulse.
        assert self._process.stdout
        await self._process.stdout.readline()
        return self._process

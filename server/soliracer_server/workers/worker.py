"""The handle on a child process, which starts when it is needed and is replaced if it fails."""

import asyncio
import os
import pickle
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple, cast

from .child import LENGTH_BYTES, PULSE_S, Failure, framed

T = TypeVar("T")
Args = TypeVarTuple("Args")

# Without -P, a file such as random.py in the current folder would replace Python's own.
COMMAND = (sys.executable, "-P", "-u", "-m", "soliracer_server.workers")
EXIT_S = 5


class WorkerDied(Exception):
    def __init__(self, status: int) -> None:
        super().__init__(f"A worker ended with status {status}")
        self.status = status


class JobFailed(Exception):
    """The message is the traceback from the child."""


class Worker:
    def __init__(self, niceness: int = 0, patience_s: float | None = None) -> None:
        """A job that neither answers nor calls `pulse` for `patience_s` is a `TimeoutError`."""
        self._niceness = niceness
        self._patience_s = patience_s and patience_s + PULSE_S
        self._process: Process | None = None
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """Call `job`, a function of a module, in the child. Calls take turns."""
        async with self._turn:
            try:
                answer = pickle.loads(await self._ask(pickle.dumps((job, args))))
            except BaseException:
                # Also on cancellation: a late answer would be taken for the next job's.
                await self.close()
                raise
        if isinstance(answer, Failure):
            raise JobFailed(answer.traceback)
        return cast(T, answer)

    async def dismiss(self) -> None:
        """Give the process time to end by itself, closing its files and running `atexit`."""
        if self._process and self._process.stdin:
            self._process.stdin.write(framed(b""))
            with suppress(TimeoutError):
                async with asyncio.timeout(EXIT_S):
                    await self._process.wait()
        await self.close()

    async def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _ask(self, call: bytes) -> bytes:
        process = self._process or await self._start()
        assert process.stdin
        process.stdin.write(framed(call))
        # Importing the job's module is not the job's time: that begins with the first pulse.
        answer = await _receive(process)
        while not answer:
            async with asyncio.timeout(self._patience_s):
                answer = await _receive(process)
        return answer

    async def _start(self) -> Process:
        # A fixed hash seed fixes the order of sets, on which a strategy's choice may depend.
        options: dict[str, Any] = {"env": {**os.environ, "PYTHONHASHSEED": "0"}}
        if sys.platform == "win32" and self._niceness:
            options["creationflags"] = subprocess.IDLE_PRIORITY_CLASS
        self._process = process = await asyncio.create_subprocess_exec(
            *COMMAND, stdin=PIPE, stdout=PIPE, **options
        )
        await _receive(process)
        if sys.platform != "win32" and self._niceness:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, self._niceness)
        return process


async def _receive(process: Process) -> bytes:
    assert process.stdout
    try:
        length = int.from_bytes(await process.stdout.readexactly(LENGTH_BYTES))
        return await process.stdout.readexactly(length)
    except asyncio.IncompleteReadError:
        raise WorkerDied(await process.wait()) from None

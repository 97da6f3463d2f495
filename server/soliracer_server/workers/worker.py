"""The server's handle on one child process, which starts when it is first needed."""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress

import msgspec

from . import jobs

_ANSWERS: msgspec.json.Decoder[str | jobs.Failure | None] = msgspec.json.Decoder(
    str | jobs.Failure | None
)


class WorkerDied(Exception):
    pass


class JobFailed(Exception):
    pass


class Worker:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()

    async def ask(self, job: jobs.FindWin | jobs.ChooseMove) -> str | None:
        async with self._turn:
            process = self._process = self._process or await self._start()
            assert process.stdin and process.stdout
            try:
                process.stdin.write(msgspec.json.encode(job) + b"\n")
                answer = _ANSWERS.decode(await process.stdout.readline())
            except BaseException as error:
                # Also on cancellation: a late answer would be taken for the next job's.
                await self.close()
                if isinstance(error, Exception):
                    raise WorkerDied(f"A worker ended with status {process.returncode}") from None
                raise
            if isinstance(answer, jobs.Failure):
                raise JobFailed(answer.traceback)
            return answer

    async def _start(self) -> asyncio.subprocess.Process:
        command = (sys.executable, "-P", "-m", jobs.__name__)
        pipe = subprocess.PIPE
        if sys.platform == "win32":
            return await asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, creationflags=subprocess.IDLE_PRIORITY_CLASS
            )
        process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, self._niceness)
        return process

    async def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

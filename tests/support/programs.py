"""Other processes, run without blocking the event loop on which a test's server lives."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

SOLIRACER = str(Path(sys.executable).with_name("soliracer"))


class Result(NamedTuple):
    status: int
    out: str
    err: str


def environment(**variables):
    """This process's, without the settings of whoever runs the tests."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("SOLIRACER_")}
    return kept | variables


@asynccontextmanager
async def started(*command, cwd=None, env=None):
    process = await asyncio.create_subprocess_exec(
        *map(str, command), cwd=cwd, env=env or environment(), stdout=PIPE, stderr=PIPE
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
            await process.communicate()


async def result_of(process):
    out, err = await process.communicate()
    return Result(process.returncode, out.decode(), err.decode())


async def run(*command, cwd=None, env=None):
    async with started(*command, cwd=cwd, env=env) as process:
        return await result_of(process)


async def output_of(*command, cwd=None, env=None):
    """What a command that must succeed prints."""
    result = await run(*command, cwd=cwd, env=env)
    assert result.status == 0, result.out + result.err
    return result.out


async def line_with(text, stream):
    """Read on to the next line that holds `text`."""
    while line := (await stream.readline()).decode():
        if text in line:
            return line
    raise AssertionError(f"The program ended without printing {text!r}.")

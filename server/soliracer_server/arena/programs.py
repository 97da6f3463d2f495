"""A bot in any language: a program that reads boards and writes moves, a line each."""

import asyncio
import os
import shlex
import shutil
import signal
import sys
import time
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path

import msgspec

from soliracer_client.protocol.replies import Board
from soliracer_engine import RulesError, deal
from soliracer_engine.moves import parse_move

from .referee import Assignment, Outcome, Referee

PREFIX = "cmd:"
_LINE_BYTES = 1024
_EXIT_S = 2


class ProgramFailed(Exception):
    """The message is a sentence on what the program did."""


def is_program(bot: str) -> bool:
    return bot.lower().startswith(PREFIX)


async def play_program(assignment: Assignment, move_limit_s: float) -> Outcome:
    """Play one deal with a fresh process. With no seed, only check that the program is there."""
    outcome = Outcome()
    try:
        program = _Program(assignment.bot[len(PREFIX) :])
    except ProgramFailed as error:
        return Outcome(forfeit=str(error))
    if assignment.seed is None:
        return outcome
    referee = Referee(
        deal(assignment.game, assignment.seed, assignment.options), assignment, outcome
    )
    try:
        while board := referee.board():
            if not await _take_turn(program, referee, board, move_limit_s):
                break
        referee.finish()
        await program.dismiss()
    except ProgramFailed as error:
        outcome.forfeit = f"{error}\n\n{board}"
    finally:
        await program.kill()
    return outcome


async def _take_turn(program: "_Program", referee: Referee, board: Board, limit_s: float) -> bool:
    """False if the program resigns."""
    started_s = time.perf_counter()
    try:
        async with asyncio.timeout(limit_s):
            answer = await program.ask(board)
    except TimeoutError:
        raise ProgramFailed(
            f"The program wrote no line in {limit_s:g} s (see --move-seconds). "
            "It must flush its output after each move."
        ) from None
    referee.outcome.thinking_s += time.perf_counter() - started_s
    referee.outcome.cpu_s = referee.outcome.thinking_s
    if answer.lower() == "resign":
        return False
    try:
        referee.play([parse_move(answer)])
    except RulesError as error:
        raise ProgramFailed(f"The program answered {answer[:60]!r}. {error}") from None
    return True


class _Program:
    def __init__(self, command: str) -> None:
        try:
            words = shlex.split(command.replace("\\", "/") if os.name == "nt" else command)
        except ValueError as error:
            raise ProgramFailed(f"The command cannot be read: {str(error).lower()}.") from None
        if not words:
            raise ProgramFailed("Give a command, as in 'cmd:node bot.js'.")
        path = shutil.which(Path(words[0]).expanduser() if words[0].startswith("~/") else words[0])
        if path is None:
            raise ProgramFailed(
                f"There is no program {words[0]!r} that can be run. "
                "Write it as in 'cmd:./bot' or 'cmd:node bot.js'."
            )
        self._words = path, *words[1:]
        self._process: Process | None = None
        self._answers = 0

    async def ask(self, board: Board) -> str:
        process = self._process or await self._start()
        assert process.stdin and process.stdout
        if not process.stdin.is_closing():
            process.stdin.write(msgspec.json.encode(board) + b"\n")
        try:
            line = await process.stdout.readline()
        except ValueError:
            raise ProgramFailed(
                f"The program wrote a line of over {_LINE_BYTES:,} bytes."
            ) from None
        if line:
            self._answers += 1
            return line.decode("utf-8-sig", "replace").strip()
        status = await process.wait()
        if status or self._answers != 1:
            raise ProgramFailed(f"The program ended with status {status}, and gave no answer.")
        # It takes one board at a time.
        await self.kill()
        return await self.ask(board)

    async def dismiss(self) -> None:
        """The end of its input tells it to save what it wants to, and to go."""
        if self._process and self._process.stdin:
            self._process.stdin.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), _EXIT_S)

    async def kill(self) -> None:
        """With whatever it has started."""
        process, self._process = self._process, None
        if process is None:
            return
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        with suppress(TimeoutError):
            await asyncio.wait_for(process.communicate(), _EXIT_S)

    async def _start(self) -> Process:
        starting = asyncio.create_task(
            asyncio.create_subprocess_exec(
                *self._words, stdin=PIPE, stdout=PIPE, limit=_LINE_BYTES, start_new_session=True
            )
        )
        try:
            try:
                await asyncio.shield(starting)
            finally:
                # Cancelled, asyncio would kill the program and leave its children.
                self._process = await starting
        except OSError as error:
            raise ProgramFailed(f"The program cannot be started: {error.strerror}.") from None
        self._answers = 0
        return self._process

"""Strategies, and the one way in which they are asked for moves, live or in the arena."""

import asyncio
import inspect
import random
import reprlib
import threading
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from copy import copy
from functools import cache
from queue import SimpleQueue
from typing import Any, TypeAlias
from weakref import finalize

from msgspec.structs import replace

from soliracer_engine import RulesError, imagine, rules_for
from soliracer_engine.moves import UNDO, parse_move
from soliracer_engine.position import play_batch

from .blame import StrategyError, blame_answer, blame_exception
from .protocol.common import MAX_MOVES_PER_REQUEST
from .protocol.replies import Board

__all__ = ["Answer", "Seat", "Strategy", "StrategyError"]

Answer: TypeAlias = str | Sequence[str] | None
"""A move, the moves of one request, or None to resign."""

Chooser: TypeAlias = Callable[[Board], Answer | Awaitable[Answer]]

Strategy: TypeAlias = Chooser | Callable[[], Chooser]
"""A plain or async function from a board to an answer, or a class whose instances are such
functions. A class gets one instance for each game, so it can keep state for that game."""

_Calls: TypeAlias = SimpleQueue[tuple[Callable[[], object], Future[object]] | None]


class Seat:
    """One strategy in one game. Make a new seat for each game.

    Both ways of asking give checked moves in their canonical spelling, or None to resign, and
    raise `StrategyError` if the strategy fails. An async strategy runs on the event loop that
    awaits `ask`; with `own_loop` it runs on another, so that it may even block.
    """

    def __init__(self, strategy: Strategy, *, own_loop: bool = False) -> None:
        self._strategy = strategy
        self._own_loop = own_loop
        self._choose: Callable[..., object] | None = None
        self._calls: _Calls | None = None

    async def ask(self, board: Board) -> list[str] | None:
        """The next moves. A plain strategy thinks in a thread, so the event loop stays free."""
        if self._own_loop:
            return self._checked(board, await self._in_thread(lambda: self._answer(board)))
        answer = await self._in_thread(lambda: self._call(board))
        if inspect.isawaitable(answer):
            answer = await self._awaited(board, answer)
        return self._checked(board, answer)

    def ask_blocking(self, board: Board) -> list[str] | None:
        """The next moves, for a caller without an event loop."""
        return self._checked(board, self._answer(board))

    def refused(self, board: Board, answer: object, reason: str) -> StrategyError:
        """The error for an answer that was refused for `reason`, a sentence.

        A view does not show what an undo leads to, so only the referee can refuse what follows one.
        """
        return blame_answer(
            self._strategy, board, f"The strategy answered {reprlib.repr(answer)}. {reason}"
        )

    def _call(self, board: Board) -> object:
        with self._blaming(board):
            if self._choose is None:
                strategy: Callable[..., Any] = self._strategy
                self._choose = strategy() if isinstance(self._strategy, type) else strategy
            return self._choose(_private_copy(board))

    def _answer(self, board: Board) -> object:
        answer = self._call(board)
        if not inspect.isawaitable(answer):
            return answer
        return asyncio.run_coroutine_threadsafe(self._awaited(board, answer), _side_loop()).result()

    async def _awaited(self, board: Board, answer: Awaitable[object]) -> object:
        try:
            with self._blaming(board):
                return await answer
        except asyncio.CancelledError as error:
            # Unless this task is being cancelled, it came from one that the strategy awaited.
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise blame_exception(self._strategy, board, error) from error

    @contextmanager
    def _blaming(self, board: Board) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            raise blame_exception(self._strategy, board, error) from error

    def _checked(self, board: Board, answer: object) -> list[str] | None:
        if answer is None:
            return None
        texts = [answer] if isinstance(answer, str) else answer
        if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
            raise self.refused(board, answer, "Return a move, a list of moves, or None to resign.")
        if not 1 <= len(texts) <= MAX_MOVES_PER_REQUEST:
            reason = f"A list holds 1 to {MAX_MOVES_PER_REQUEST} moves; return None to resign."
            raise self.refused(board, answer, reason)
        try:
            moves = [parse_move(text) for text in texts]
            _check_legal(board, moves)
        except RulesError as error:
            raise self.refused(board, answer, str(error)) from None
        return moves

    def _in_thread(self, call: Callable[[], object]) -> Awaitable[object]:
        # Not an executor: Python waits for those at exit, so Ctrl-C could not end a stuck strategy.
        # One thread serves the whole game, for state that is tied to its thread.
        if self._calls is None:
            self._calls = SimpleQueue()
            threading.Thread(target=_serve, args=(self._calls,), daemon=True).start()
            finalize(self, self._calls.put, None)
        result: Future[object] = Future()
        self._calls.put((call, result))
        return asyncio.wrap_future(result)


def _serve(calls: _Calls) -> None:
    while job := calls.get():
        _settle(*job)
        del job  # It refers to the seat, whose end is what stops this thread.


def _settle(call: Callable[[], object], result: Future[object]) -> None:
    if result.set_running_or_notify_cancel():
        try:
            result.set_result(call())
        except BaseException as error:
            result.set_exception(error)


@cache
def _side_loop() -> asyncio.AbstractEventLoop:
    """One loop for all games, because a strategy's sessions and locks may outlive a game."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _private_copy(board: Board) -> Board:
    view = replace(board.view, foundations=dict(board.view.foundations))
    return replace(board, view=view, options=copy(board.options), legal=list(board.legal))


def _check_legal(board: Board, moves: list[str]) -> None:
    if len(moves) == 1 and moves[0] in board.legal:
        return
    # No refusal depends on a hidden card, so any filling of them gives the referee's answer.
    position = imagine(rules_for(board.game, board.options), board.view, random.Random(0))
    if board.view.undo and UNDO in moves:
        moves = moves[: moves.index(UNDO)]
    for _ in play_batch(position, moves):
        pass

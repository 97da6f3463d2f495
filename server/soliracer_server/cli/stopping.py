"""Letting a command clean up when it is told to stop, as it does after Ctrl-C."""

import asyncio
import signal
from collections.abc import Coroutine
from typing import Any

from .console import run

# Windows has no SIGHUP, which is what a closed terminal sends.
_STOP_SIGNALS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP")]


def run_until_stopped(main: Coroutine[Any, Any, None]) -> None:
    """Run `main`. A signal to stop cancels it, and the status is then 128 plus its number."""
    received: list[int] = []

    async def cancellable() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task

        def cancel(number: int, _frame: object) -> None:
            # Supervisors may signal twice, and that must not cut the cleaning up short.
            if not received and not task.done():
                received.append(number)
                loop.call_soon_threadsafe(task.cancel)

        for stop in _STOP_SIGNALS:
            if signal.getsignal(stop) is not signal.SIG_IGN:  # As under nohup.
                signal.signal(stop, cancel)
        await main

    handlers = {stop: signal.getsignal(stop) for stop in _STOP_SIGNALS}
    try:
        run(cancellable())
    except asyncio.CancelledError:
        if not received:
            raise
        raise SystemExit(128 + received[0]) from None
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)

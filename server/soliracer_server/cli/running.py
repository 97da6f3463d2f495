"""How every command runs, and fails."""

import sys
from collections.abc import Coroutine
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")


def fail(message: str) -> NoReturn:
    """End the command with one line that names the cause."""
    print(f"Error: {message}", file=sys.stderr)
    raise SystemExit(1)


def run(main: Coroutine[Any, Any, T]) -> T:
    """Run `main` on the fastest event loop that the platform has."""
    if sys.platform == "win32":
        from asyncio import run
    else:
        from uvloop import run
    return run(main)

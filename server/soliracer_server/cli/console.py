"""What every command shares: where it prints, how it fails, and its common flags."""

import sys
from collections.abc import Coroutine
from typing import Annotated, Any, NoReturn, TypeVar

import typer
from rich.console import Console

T = TypeVar("T")

# Without markup, a name such as "[red]" stays text.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

GameFlag = Annotated[str, typer.Option("--game", envvar="SOLIRACER_GAME", help="The game's id.")]


def fail(message: str) -> NoReturn:
    """End the command with one line that names the cause."""
    err.print(f"Error: {message}", soft_wrap=True)
    raise SystemExit(1)


def run(main: Coroutine[Any, Any, T]) -> T:
    """Run `main` on the fastest event loop that the platform has."""
    if sys.platform == "win32":
        import asyncio

        return asyncio.run(main)
    import uvloop

    return uvloop.run(main)

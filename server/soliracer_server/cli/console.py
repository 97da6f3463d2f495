"""What the commands that print tables share. `serve` starts sooner without it."""

from typing import Annotated

import typer
from rich.console import Console

from .running import fail, run

__all__ = ["GameFlag", "err", "fail", "out", "run"]

# Without markup, a name such as "[red]" stays text.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

GameFlag = Annotated[str, typer.Option("--game", envvar="SOLIRACER_GAME", help="The game's id.")]

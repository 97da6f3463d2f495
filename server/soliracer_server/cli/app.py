"""The table of commands."""

from importlib.metadata import version
from typing import Annotated

import typer

from soliracer_engine import RulesError

from .arena import arena
from .backup import backup
from .books import books
from .bot import bot
from .console import fail, out
from .copy import copy
from .players import players
from .race import race
from .serve import serve
from .solve import solve
from .verify import verify

app = typer.Typer(
    help="The place where people and programs race at solitaire.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's own tracebacks can print local variables, and those may hold tokens or seeds.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (serve, race, bot, arena, solve, verify, books, backup, copy):
    app.command()(command)
app.add_typer(players, name="players")


def _print_version(wanted: bool) -> None:
    if wanted:
        out.print(f"soliracer {version('soliracer')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def dispatch() -> None:
    try:
        app()
    except RulesError as error:
        fail(str(error))

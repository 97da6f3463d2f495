"""The table of commands."""

import gc
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from soliracer_engine import RulesError

from .running import fail

COMMANDS = (
    "serve",
    "race",
    "bot",
    "arena",
    "solve",
    "verify",
    "books",
    "backup",
    "copy",
    "players",
)
"""Each is a function, or a group of them, in the module of the same name."""


def command_line(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        help="The place where people and programs race at solitaire.",
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        # Typer's own tracebacks can print local variables, and those may hold tokens or seeds.
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in names:
        command = getattr(import_module(f".{name}", __package__), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command()(command)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from soliracer_engine.core import describe

        print(f"soliracer {version('soliracer')}\n{describe()}")
        raise typer.Exit


def _options(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def dispatch() -> None:
    """Only the command that is named is imported. Help and a mistyped name need them all."""
    named = [name for name in sys.argv[1:2] if name in COMMANDS]
    app = command_line(named or COMMANDS)
    gc.freeze()
    gc.enable()
    try:
        app()
    except RulesError as error:
        fail(str(error))

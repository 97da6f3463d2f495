"""`soliracer books`: rebuild the deal books."""

from pathlib import Path
from typing import Annotated

import typer

from soliracer_engine import GAMES, rules_for
from soliracer_seeds.book import FOLDER
from soliracer_seeds.build import WINNABLE_SIZE, book_files

from .console import err, fail, out


def books(
    game: Annotated[
        str | None, typer.Option(help="Rebuild only this game's books.", show_default=False)
    ] = None,
    folder: Annotated[
        Path | None,
        typer.Option("--out", help="Write here, and leave the installed books alone."),
    ] = None,
    deals: Annotated[
        int, typer.Option(min=1, max=10_000, help="How many winnable deals a book holds.")
    ] = WINNABLE_SIZE,
) -> None:
    """Rebuild the deal books: public seeds for practice and for comparing bots."""
    games = GAMES if game is None else (rules_for(game).game,)
    folder = folder or FOLDER
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for each in games:
            with err.status(f"Looking for {deals} winnable deals of {each}"):
                files = book_files(each, deals)
            for name, content in files.items():
                _replace(folder / name, content)
                out.print(f"Wrote {folder / name}", soft_wrap=True)
    except OSError as error:
        fail(f"Cannot write the books in {folder}: {error.strerror}.")


def _replace(path: Path, content: bytes) -> None:
    """Write a whole file or, on a full disk, keep the old one."""
    draft = path.with_suffix(".part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

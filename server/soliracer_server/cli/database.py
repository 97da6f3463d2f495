"""The --db flag, and the reading of paths, that the server's and the operator's commands share."""

from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from ..db.opening import looks_like_url
from .running import fail

DbFlag = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="SOLIRACER_DB",
        metavar="PATH|URL",
        help="A SQLite file or a postgresql:// URL. By default, a file in your data folder.",
    ),
]


def database_location(flag: str | None) -> str:
    default = platformdirs.user_data_path("soliracer", appauthor=False) / "soliracer.db"
    location = (flag or "").strip() or str(default)
    if looks_like_url(location):
        return location
    # `Path` would drop the slash, and a file would take the name that was meant for a folder.
    if location.endswith(("/", "\\")):
        fail(f"{location} is a folder, not a database file: add a name, such as soliracer.db.")
    return str(typed_path(location))


def typed_path(text: str | Path) -> Path:
    """No shell has expanded the ~ of a variable that was set in a file."""
    try:
        return Path(text).expanduser()
    except RuntimeError:
        fail(f"{text} is in the home of no known user.")

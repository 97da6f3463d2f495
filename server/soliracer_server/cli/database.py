"""The --db flag that the server's and the operator's commands share."""

from typing import Annotated

import platformdirs
import typer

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
    return (flag or "").strip() or str(default)

"""soliracer copy"""

from typing import Annotated

import typer

from ..app.features import SCHEMAS
from ..db.copy import CannotCopy, copy_site
from ..db.database import CannotOpen
from .console import err, fail, out, run
from .database import database_location


def copy(
    source: Annotated[str, typer.Argument(metavar="FILE", help="The site's SQLite file.")],
    target: Annotated[
        str,
        typer.Argument(
            metavar="URL", envvar="SOLIRACER_DB", help="An empty database, as postgresql://…"
        ),
    ],
) -> None:
    """Copy a SQLite site into PostgreSQL, whole."""
    if not source.strip():
        fail("Name the site's SQLite file.")
    try:
        copied = run(copy_site(database_location(source), target, SCHEMAS))
    except (CannotOpen, CannotCopy) as error:
        fail(str(error))
    counts = ", ".join(f"{table}: {count:,}" for table, count in copied.rows.items())
    out.print(f"Copied to {copied.target} ({counts}).", soft_wrap=True)
    if copied.source_changed:
        err.print(
            "Warning: a server wrote to the file meanwhile, and the copy lacks what it wrote. "
            "To move the site, stop that server and copy into a new database.",
            soft_wrap=True,
        )

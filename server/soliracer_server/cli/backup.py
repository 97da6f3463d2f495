"""soliracer backup"""

from pathlib import Path
from typing import Annotated

import typer
from rich.filesize import decimal

from ..app.features import SCHEMAS
from ..db.backup import BackupFailed, back_up, delete_older
from ..db.opening import is_postgres, looks_like_url
from .console import fail, out
from .database import DbFlag, database_location, typed_path


def backup(
    target: Annotated[
        str,
        typer.Argument(metavar="FILE|FOLDER", help="A new file, or a folder for a dated one."),
    ],
    db: DbFlag = None,
    keep: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Then delete all but the folder's newest N."),
    ] = None,
) -> None:
    """Copy the database while the server goes on."""
    source, target = database_location(db), target.strip()
    if is_postgres(source):
        tables = (table for schema in SCHEMAS.values() for table in schema.not_backed_up)
        left_out = " ".join(f"--exclude-table-data={table}" for table in tables)
        fail(f"PostgreSQL has its own backup: pg_dump --format=custom {left_out} --file=FILE URL")
    if looks_like_url(source) or looks_like_url(target):
        fail("A backup is from a SQLite file to a file or a folder, and not a URL.")
    if not target or (target.endswith(("/", "\\")) and not typed_path(target).is_dir()):
        fail(f"There is no folder {target!r}: make it first.")
    if keep and not typed_path(target).is_dir():
        fail(f"--keep needs a folder for dated backups, and {target!r} is none.")
    try:
        written = back_up(Path(source), typed_path(target), SCHEMAS)
    except BackupFailed as error:
        fail(str(error))
    out.print(f"Backed up to {written} ({decimal(written.stat().st_size)})", soft_wrap=True)
    try:
        for path in delete_older(written, Path(source), keep) if keep else ():
            out.print(f"Deleted {path}", soft_wrap=True)
    except OSError as error:
        fail(f"Cannot delete {error.filename}: {error.strerror}.")

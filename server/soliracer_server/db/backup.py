"""A copy of a SQLite database at one instant, taken while its servers go on.

The original is only read: a backup that is taken before an upgrade must not migrate it.
"""

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from .migrations import Schemas
from .sqlite import ALL_TABLES, APPLICATION_ID

BUSY_TIMEOUT_S = 30
_SIDE_FILES = ("-wal", "-shm", "-journal")
_DATED = "soliracer-%Y-%m-%d-%H%M%SZ.db"
_ANY_DATED = "soliracer-????-??-??-??????Z.db"


class BackupFailed(Exception):
    """Nothing was written. The message is one line for the operator."""


def back_up(source: Path, target: Path, schemas: Schemas) -> Path:
    """Write a new file at `target`, or a dated one inside it if it is a folder, and return it."""
    try:
        source, target = source.expanduser().resolve(), target.expanduser().absolute()
        if not source.is_file():
            raise BackupFailed(f"There is no database at {source}.")
        if target.is_dir():
            target /= time.strftime(_DATED, time.gmtime())
        _check_target(source, target)
        with TemporaryDirectory(prefix=".soliracer-backup-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            _copy(source, draft)
            _empty_tables(draft, schemas)
            _publish(draft, target)
    except OSError as error:
        raise BackupFailed(f"Cannot back up {source} to {target}: {error.strerror}.") from None
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            raise BackupFailed(f"{source} is not a Soliracer database.") from None
        raise BackupFailed(f"Cannot back up {source} to {target}: {error}.") from None
    return target


def delete_older(newest: Path, source: Path, keep: int) -> list[Path]:
    """Leave `keep` dated backups in the folder of the one just made. Returns those deleted."""
    # One that has been restored where it lies is somebody's database.
    others = [
        path
        for path in sorted(newest.parent.glob(_ANY_DATED), reverse=True)
        if path != newest
        and path.resolve() != source.expanduser().resolve()
        and not any(map(os.path.lexists, _side_files(path)))
    ]
    for path in others[keep - 1 :]:
        path.unlink()
    return others[keep - 1 :]


def _side_files(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in _SIDE_FILES]


def _check_target(source: Path, target: Path) -> None:
    if target.resolve() in (source, *_side_files(source)):
        raise BackupFailed(f"{target} is the database itself, or a part of it: name a new file.")
    # SQLite would apply another database's leftover log to the copy.
    for path in (target, *_side_files(target)):
        if os.path.lexists(path):
            raise BackupFailed(f"{path} already exists, and a backup replaces nothing.")
    if not target.parent.is_dir():
        raise BackupFailed(f"There is no folder {target.parent}.")


def _copy(source: Path, draft: Path) -> None:
    uri = f"{source.as_uri()}?mode=ro"
    with closing(sqlite3.connect(uri, uri=True, timeout=BUSY_TIMEOUT_S)) as original:
        if original.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise BackupFailed(f"{source} is not a Soliracer database.")
        if original.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise BackupFailed(f"{source} is damaged: keep your older backups.")
        # Unlike a copy of the pages, this leaves out what was deleted.
        original.execute("VACUUM INTO ?", (str(draft),))


def _left_out(schemas: Schemas) -> list[str]:
    return [table for each in schemas.values() for table in (*each.transient, *each.not_backed_up)]


def _empty_tables(draft: Path, schemas: Schemas) -> None:
    with closing(sqlite3.connect(draft)) as copy, copy:
        copy.execute("PRAGMA secure_delete = ON")
        # A database that has yet to be upgraded lacks some of them.
        for (table,) in copy.execute(ALL_TABLES).fetchall():
            if table in _left_out(schemas):
                copy.execute(f"DELETE FROM {table}")


def _publish(draft: Path, target: Path) -> None:
    """Give the copy its name only once all of it is on the disk."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    try:
        os.link(draft, target)
    except OSError:
        # A link never replaces a file, but some file systems have no links.
        if os.path.lexists(target):
            raise
        draft.rename(target)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

"""Clearing the old versions of rows out of the database's files.

In SQLite an old copy of a row can lie in any page of its table, so the table is written afresh.
Moves wait for each write, so that is done a little at a time, into a twin that triggers keep up
to date. The twin then takes the table's place, and the freed pages are overwritten.
"""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from .database import SCRATCH, Database, Unavailable
from .scrubbing_postgres import write_afresh
from .sqlite import BUSY_TIMEOUT_S, DURABLE_AND_DISCREET, LEFT_OVER, SqliteDatabase, sorting_errors

CHECKPOINT_TRIES = 5
ROWS_AT_ONCE = 300
PAGES_AT_ONCE = 300
# A server that waits for the lock tries again this often.
LONGEST_PAUSE_S = 0.03


async def scrub(db: Database, tables: Sequence[str]) -> None:
    if isinstance(db, SqliteDatabase):
        await asyncio.to_thread(_scrub_file, Path(db.description), tables)
    else:
        for table in tables:
            await write_afresh(db, table)


def _scrub_file(path: Path, tables: Sequence[str]) -> None:
    uri = f"{path.as_uri()}?mode=rw"
    with sorting_errors(), closing(sqlite3.connect(uri, uri=True, timeout=BUSY_TIMEOUT_S)) as file:
        # Before 3.51.3, a checkpoint without the write lock can lose a server's commit.
        file.executescript(f"{DURABLE_AND_DISCREET}; PRAGMA wal_autocheckpoint = 0")
        for table in tables:
            _write_afresh(file, table)
        _overwrite_free_pages(file)
        if not any(_checkpoint(file, "TRUNCATE") for _ in range(CHECKPOINT_TRIES)):
            raise Unavailable("a long read, such as a backup, keeps its log from being cleared")


def _write_afresh(file: sqlite3.Connection, table: str) -> None:
    twin = SCRATCH + secrets.token_hex(4)
    sql = "SELECT sql FROM sqlite_master WHERE tbl_name = ? AND type = ? AND sql IS NOT NULL"
    [(definition,)] = file.execute(sql, (table, "table"))
    indexes = [index for (index,) in file.execute(sql, (table, "index"))]
    names = (name for (name,) in file.execute("SELECT name FROM pragma_table_info(?)", (table,)))
    columns = ", ".join(("rowid", *names))
    copy = f"INSERT OR IGNORE INTO {twin} ({columns}) SELECT {columns} FROM {table} WHERE rowid"
    remove = f"DELETE FROM {twin} WHERE rowid = OLD.rowid"
    _write(
        file,
        _renamed(definition, table, twin),
        f"CREATE TRIGGER {twin}_i AFTER INSERT ON {table} BEGIN {copy} = NEW.rowid; END",
        f"CREATE TRIGGER {twin}_u AFTER UPDATE ON {table} BEGIN {remove}; {copy} = NEW.rowid; END",
        f"CREATE TRIGGER {twin}_d AFTER DELETE ON {table} BEGIN {remove}; END",
        clearing_scratch=True,
    )
    rowids = [rowid for (rowid,) in file.execute(f"SELECT rowid FROM {table} ORDER BY rowid")]
    for start in range(0, len(rowids), ROWS_AT_ONCE):
        chunk = rowids[start : start + ROWS_AT_ONCE]
        _write(file, f"{copy} BETWEEN {chunk[0]} AND {chunk[-1]}")
    # If another scrub has begun meanwhile, the twin is gone, and this fails whole.
    _write(file, *_drop("TABLE", table), f"ALTER TABLE {twin} RENAME TO {table}", *indexes)


def _renamed(definition: str, table: str, name: str) -> str:
    """The same table's definition under another name, as SQLite itself rewrites it."""
    with closing(sqlite3.connect(":memory:")) as draft:
        draft.executescript(f"{definition}; ALTER TABLE {table} RENAME TO {name}")
        [(renamed,)] = draft.execute("SELECT sql FROM sqlite_master WHERE name = ?", (name,))
    return str(renamed)


def _overwrite_free_pages(file: sqlite3.Connection) -> None:
    filler = SCRATCH + secrets.token_hex(4)
    _write(file, f"CREATE TABLE {filler} (zeros BLOB)")
    [(page_bytes,)] = file.execute("PRAGMA page_size")
    while free := file.execute("PRAGMA freelist_count").fetchone()[0]:
        size = min(free, PAGES_AT_ONCE) * page_bytes
        _write(file, f"INSERT INTO {filler} VALUES (zeroblob({size}))")
    _write(file, *_drop("TABLE", filler))


def _drop(kind: str, name: str) -> list[str]:
    """Without overwriting its pages, which would hold the lock for long."""
    return ["PRAGMA secure_delete = OFF", f"DROP {kind} {name}", "PRAGMA secure_delete = ON"]


def _write(file: sqlite3.Connection, *statements: str, clearing_scratch: bool = False) -> None:
    file.execute("BEGIN IMMEDIATE")
    began = time.monotonic()
    if clearing_scratch:
        left = [
            step for kind, name in file.execute(LEFT_OVER).fetchall() for step in _drop(kind, name)
        ]
        statements = (*left, *statements)
    try:
        for statement in statements:
            file.execute(statement)
    except sqlite3.OperationalError as error:
        if SCRATCH not in str(error):
            raise
        raise Unavailable("another erase has taken over") from None
    file.commit()
    _let_others_write(began)
    # Or a server would, for far longer. It gives up at once on a long read.
    file.execute("PRAGMA busy_timeout = 5")
    _checkpoint(file, "RESTART")
    file.execute(f"PRAGMA busy_timeout = {int(BUSY_TIMEOUT_S * 1000)}")


def _checkpoint(file: sqlite3.Connection, mode: str) -> bool:
    began = time.monotonic()
    busy, *_ = file.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
    _let_others_write(began)
    return not busy


def _let_others_write(locked_at: float) -> None:
    time.sleep(min(2 * (time.monotonic() - locked_at), LONGEST_PAUSE_S))

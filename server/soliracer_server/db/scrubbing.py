"""Clearing the old versions of rows out of the database's files."""

import asyncio
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from .database import Database, Unavailable
from .sqlite import BUSY_TIMEOUT_S, DURABLE_AND_DISCREET, SqliteDatabase, sorting_errors

CHECKPOINT_TRIES = 5
BETWEEN_LOCKS_S = 0.1


async def scrub(db: Database, tables: Sequence[str]) -> None:
    if isinstance(db, SqliteDatabase):
        await asyncio.to_thread(_scrub_file, Path(db.description), tables)
    else:
        # Not in a transaction, where PostgreSQL refuses it. Its statistics hold names too.
        await db.fetch(tuple[()], f"VACUUM (FULL, ANALYZE) {', '.join(tables)}")


def _scrub_file(path: Path, tables: Sequence[str]) -> None:
    uri = f"{path.as_uri()}?mode=rw"
    with (
        sorting_errors(),
        closing(sqlite3.connect(uri, uri=True, timeout=BUSY_TIMEOUT_S)) as connection,
    ):
        connection.executescript(
            # Before 3.51.3, a checkpoint without the write lock can lose a server's commit.
            f"{DURABLE_AND_DISCREET}; PRAGMA wal_autocheckpoint = 0; "
            "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -262144"
        )
        connection.execute("ATTACH ':memory:' AS kept")
        for table in tables:
            _write_afresh(connection, table)
        for _ in range(CHECKPOINT_TRIES):
            busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not busy:
                return
    raise Unavailable("a long read, such as a backup, keeps its log from being cleared")


def _write_afresh(connection: sqlite3.Connection, table: str) -> None:
    """An old copy of a row can lie in any page of its table, and this clears them all.

    Moves wait meanwhile. Between tables with the same indexes, SQLite copies without sorting.
    """
    sql = "SELECT type, name, sql FROM sqlite_master WHERE tbl_name = ? AND sql IS NOT NULL"
    for kind, name, definition in connection.execute(sql, (table,)).fetchall():
        connection.execute(definition.replace(f"{kind.upper()} {name}", f"{kind} kept.{name}", 1))
    connection.executescript(f"""
        BEGIN IMMEDIATE;
        INSERT INTO kept.{table} SELECT * FROM main.{table};
        DELETE FROM main.{table};
        INSERT INTO main.{table} SELECT * FROM kept.{table};
        COMMIT""")
    # For the moves that waited, before the next lock.
    time.sleep(BETWEEN_LOCKS_S)

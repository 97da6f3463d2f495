"""Clearing the old versions of rows out of the database's files."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from .database import Database, Unavailable
from .sqlite import BUSY_TIMEOUT_S, DURABLE_AND_DISCREET, SqliteDatabase, sorting_errors

CHECKPOINT_TRIES = 5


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
        for table in tables:
            # An old copy of a row can lie in any page of its table. Writing the table afresh
            # clears them all, and holds up moves far less than a VACUUM of all history would.
            connection.executescript(f"""
                BEGIN IMMEDIATE;
                CREATE TEMP TABLE kept AS SELECT * FROM {table};
                DELETE FROM {table};
                INSERT INTO {table} SELECT * FROM kept;
                DROP TABLE kept;
                COMMIT""")
        for _ in range(CHECKPOINT_TRIES):
            busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not busy:
                return
    raise Unavailable("a long read, such as a backup, keeps its log from being cleared")

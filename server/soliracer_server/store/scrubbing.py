"""Clearing the old versions of players' rows out of the database's files."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

from .database import Database, Unavailable
from .sqlite import BUSY_TIMEOUT_S, SqliteDatabase

# An old copy of a row can lie in any page of its table. Writing the table afresh clears them all,
# and holds up moves far less than a VACUUM of the whole history would.
_REWRITE = """
    PRAGMA secure_delete = ON;
    PRAGMA synchronous = FULL;
    PRAGMA temp_store = MEMORY;
    PRAGMA cache_size = -262144;
    BEGIN IMMEDIATE;
    CREATE TEMP TABLE kept AS SELECT * FROM players;
    DELETE FROM players;
    INSERT INTO players SELECT * FROM kept;
    COMMIT;
"""
CHECKPOINT_TRIES = 5


async def scrub_players(db: Database) -> None:
    if isinstance(db, SqliteDatabase):
        await asyncio.to_thread(_scrub_file, Path(db.description))
    else:
        # Not in a transaction, where PostgreSQL refuses it. Its statistics hold names too.
        await db.fetch(tuple[()], "VACUUM (FULL, ANALYZE) players")


def _scrub_file(path: Path) -> None:
    uri = f"{path.as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(uri, uri=True, timeout=BUSY_TIMEOUT_S)) as connection:
            connection.executescript(_REWRITE)
            for _ in range(CHECKPOINT_TRIES):
                busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not busy:
                    return
    except sqlite3.DatabaseError as error:
        raise Unavailable(str(error)) from error
    raise Unavailable("a long read, such as a backup, keeps its log from being cleared")

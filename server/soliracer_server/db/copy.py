"""Copying a SQLite site into PostgreSQL: one snapshot of it, in one transaction."""

import sqlite3
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import aiosqlite

from .database import Reader, StatementRefused, Transaction, Unavailable, fetch_texts
from .migrations import Schemas
from .opening import is_postgres, open_database, open_postgres
from .sqlite import ALL_TABLES

if TYPE_CHECKING:
    from .postgres_connection import PostgresConnection

ROWS_PER_BATCH = 5_000


class CannotCopy(Exception):
    """The message is one line for the operator."""


class Copied(NamedTuple):
    target: str
    rows: dict[str, int]
    source_changed: bool
    """Something wrote to the file after the snapshot was taken."""


async def data_tables(file: Reader, schemas: Schemas) -> list[str]:
    left_out = {"migrations", *(table for each in schemas.values() for table in each.transient)}
    return [table for table in await fetch_texts(file, ALL_TABLES) if table not in left_out]


async def copy_site(source: str, target: str, schemas: Schemas) -> Copied:
    """Raises `CannotOpen` or `CannotCopy`."""
    if is_postgres(source) or not is_postgres(target):
        raise CannotCopy("Name the SQLite file first, and then a postgresql:// URL.")
    # Opening the file checks it, and gives it the schema that the target will have.
    old = await open_database(source, schemas, create=False)
    tables = await data_tables(old, schemas)
    await old.close()
    new = await open_postgres(target, schemas, create=True)
    try:
        uri = f"{Path(old.description).as_uri()}?mode=ro"
        async with (
            aiosqlite.connect(uri, uri=True, isolation_level=None) as file,
            new.transaction() as tx,
        ):
            await _claim(tx, new.description, tables)
            await file.execute("BEGIN")
            version = await file.execute_fetchall("PRAGMA data_version")
            rows = {table: await _copy_table(file, tx, table) for table in tables}
            await file.rollback()
            changed = version != await file.execute_fetchall("PRAGMA data_version")
        return Copied(new.description, rows, changed)
    except sqlite3.Error as error:
        raise CannotCopy(f"Cannot read {old.description}: {error}. Nothing was copied.") from None
    except (StatementRefused, OverflowError, TypeError):
        raise CannotCopy(
            f"{old.description} holds a value that PostgreSQL refuses. Nothing was copied."
        ) from None
    except Unavailable as error:
        raise CannotCopy(
            f"Cannot write to {new.description}: {error}. It holds all of the site or none: "
            "run this again to see which."
        ) from None
    finally:
        await new.close()


async def _claim(tx: Transaction, target: str, tables: list[str]) -> None:
    """Keep every other writer out until the commit, and refuse a target that holds anything."""
    await tx.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
    await tx.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
    used = [table for table in tables if await fetch_texts(tx, f"SELECT '' FROM {table} LIMIT 1")]
    if "players" in used:
        raise CannotCopy(f"{target} already has players: copy into a new, empty database.")
    if used:
        raise CannotCopy(
            f"{target} has no players, but a server has added its leagues and deals: stop the "
            "servers, drop the database, create it again, and copy before you start one."
        )


async def _copy_table(file: aiosqlite.Connection, tx: "PostgresConnection", table: str) -> int:
    types = await file.execute_fetchall("SELECT name, type FROM pragma_table_info(?)", (table,))
    columns = [name for name, _ in types]
    # SQLite keeps a boolean as 0 or 1.
    booleans = [index for index, (_, kind) in enumerate(types) if kind == "BOOLEAN"]
    count = 0
    async with file.execute(f"SELECT {', '.join(columns)} FROM {table}") as cursor:
        while batch := [list(row) for row in await cursor.fetchmany(ROWS_PER_BATCH)]:
            for row in batch:
                for index in booleans:
                    row[index] = None if row[index] is None else bool(row[index])
            await tx.copy_in(table, columns, batch)
            count += len(batch)
    if any((name, kind) == ("id", "INTEGER") for name, kind in types):
        sequence = f"pg_get_serial_sequence('{table}', 'id')"
        await tx.execute(f"SELECT setval({sequence}, max(id)) FROM {table}")
    await tx.execute(f"ANALYZE {table}")
    return count

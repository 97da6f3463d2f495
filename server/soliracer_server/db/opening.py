"""Opening whichever database an operator names."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from .database import CannotOpen, Database
from .migrations import Schemas
from .sqlite import SqliteDatabase

if TYPE_CHECKING:
    from .postgres import PostgresDatabase

# Taken for a path, a mistyped URL would become a file with a password in its name.
_LIKE_A_URL = re.compile(r"://|password\s*=|^[^/\\:]{2,}:.*@", re.IGNORECASE)


def is_postgres(location: str | Path) -> bool:
    return str(location).strip().lower().startswith(("postgresql:", "postgres:"))


def looks_like_url(location: str | Path) -> bool:
    """It may hold a password, so no message repeats it."""
    return is_postgres(location) or bool(_LIKE_A_URL.search(str(location)))


async def open_database(location: str | Path, schemas: Schemas, *, create: bool = True) -> Database:
    """Open a SQLite file or a PostgreSQL URL and bring its schema up to date.

    Raises `CannotOpen`, whose message never holds a password.
    """
    if is_postgres(location):
        return await open_postgres(str(location), schemas, create=create)
    if looks_like_url(location):
        raise CannotOpen("The database must be a file's path or a postgresql:// URL.")
    return await SqliteDatabase.open(Path(location), schemas, create=create)


async def open_postgres(url: str, schemas: Schemas, *, create: bool) -> "PostgresDatabase":
    try:
        from .postgres import PostgresDatabase
    except ModuleNotFoundError as error:
        if error.name != "asyncpg":
            raise
        raise CannotOpen(
            "PostgreSQL needs the postgres extra: in Soliracer's folder, run "
            "pip install '.[postgres]'."
        ) from None
    return await PostgresDatabase.open(url, schemas, create=create)

"""The database, which is the truth: everything in a server's memory is a cache of it.

`database.Database` is all that differs between SQLite and PostgreSQL. The other modules hold
the SQL, written once.
"""

from pathlib import Path

from .database import CannotOpen, Database
from .sqlite import SqliteDatabase


def is_postgres(location: str | Path) -> bool:
    return str(location).lower().startswith(("postgresql://", "postgres://"))


async def open_database(location: str | Path, *, create: bool = True) -> Database:
    """Open a SQLite file or a PostgreSQL URL and bring its schema up to date.

    Raises `CannotOpen`, whose message never holds a password.
    """
    if not is_postgres(location):
        if "://" in str(location) or "password=" in str(location):
            raise CannotOpen("The database must be a file's path or a postgresql:// URL.")
        return await SqliteDatabase.open(Path(location), create=create)
    try:
        from .postgres import PostgresDatabase
    except ModuleNotFoundError as error:
        if error.name != "asyncpg":
            raise
        raise CannotOpen(
            "PostgreSQL needs the postgres extra: pip install 'soliracer[postgres]'."
        ) from None
    return await PostgresDatabase.open(str(location), create=create)

"""Bringing a database up to date. Each feature has its own tables, and its own migrations."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from .database import CannotOpen, Reader, Transaction

Applied = Mapping[str, int]
"""How many of each feature's migrations have run: the only version that a database has."""

MARK = 2
"""Of the format, not of the tables. The first release wrote 1, and refuses anything higher."""

_FIRST_RELEASE = {"core": 1, "players": 1, "deals": 1, "races": 1, "leagues": 1}


@dataclass(frozen=True)
class Schema:
    """A feature's tables. `backup`, `copy` and `erase` find them, and need only the exceptions."""

    migrations: Sequence[Sequence[str | Callable[[Transaction], Awaitable[None]]]] = ()
    """A released one never changes: add another. A step is SQL, or a function that moves data.
    `{serial}` stands for a self-numbering primary key, and `{bytes}` for the type of a BLOB.
    A float is a `DOUBLE PRECISION`."""
    transient: Sequence[str] = ()
    """Tables that only running servers need. Neither a backup nor a copy takes their rows."""
    not_backed_up: Sequence[str] = ()
    secret_columns: Sequence[str] = ()
    """Each `table.column` that a player's own data leaves out."""
    kept_on_erase: Sequence[str] = ()
    """Erasing a player deletes their rows from every other table that has a column `player`."""
    scrubbed_on_erase: Sequence[str] = ()
    """Tables with what players have typed, of which no old copy may stay in the files."""


Schemas = Mapping[str, Schema]
"""By feature, each after those whose tables it refers to."""


def _too_new(description: str) -> CannotOpen:
    return CannotOpen(f"{description} was written by a newer Soliracer. Upgrade to open it.")


async def applied(db: Reader, tables: Sequence[str], mark: int, description: str) -> Applied:
    if mark > MARK:
        raise _too_new(description)
    if "migrations" in tables:
        return dict(await db.fetch(tuple[str, int], "SELECT feature, version FROM migrations"))
    return _FIRST_RELEASE if "players" in tables else {}


def pending(done: Applied, schemas: Schemas, description: str) -> Applied:
    """Those of `done` that have more to run. Refuses a newer database."""
    known = {name: len(schema.migrations) for name, schema in schemas.items()}
    if any(count > known.get(name, 0) for name, count in done.items()):
        raise _too_new(description)
    return {name: done.get(name, 0) for name, count in known.items() if count > done.get(name, 0)}


async def migrate(
    tx: Transaction, done: Applied, schemas: Schemas, description: str, **types: str
) -> bool:
    """Run what is pending, and say whether anything was."""
    if not (behind := pending(done, schemas, description)):
        return False
    await tx.execute(
        "CREATE TABLE IF NOT EXISTS migrations (feature TEXT PRIMARY KEY, version INTEGER NOT NULL)"
    )
    for name, count in behind.items():
        for migration in schemas[name].migrations[count:]:
            for step in migration:
                if isinstance(step, str):
                    sql = step.replace("{serial}", types["serial"])
                    await tx.execute(sql.replace("{bytes}", types["bytes"]))
                else:
                    await step(tx)
    await tx.execute("DELETE FROM migrations")
    counts = [(name, len(schema.migrations)) for name, schema in schemas.items()]
    await tx.execute_many("INSERT INTO migrations (feature, version) VALUES ($1, $2)", counts)
    return True

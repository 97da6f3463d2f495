"""Bringing a database up to date. Each feature has its own tables, and its own migrations."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from .database import CannotOpen, Reader, Transaction

VERSION = 2
"""Of the whole database. From 2 on, the table `migrations` says how far each feature has got."""

_IN_VERSION_1 = {"core": 1, "players": 1, "deals": 1, "races": 1, "leagues": 1}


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


async def pending(db: Reader, version: int, schemas: Schemas, description: str) -> dict[str, int]:
    """How many migrations have run, for each feature that has more. Refuses a newer database."""
    done = _IN_VERSION_1 if version == 1 else {}
    if version == VERSION:
        done = dict(await db.fetch(tuple[str, int], "SELECT feature, version FROM migrations"))
    known = {name: len(schema.migrations) for name, schema in schemas.items()}
    if version > VERSION or any(count > known.get(name, 0) for name, count in done.items()):
        raise CannotOpen(f"{description} was written by a newer Soliracer. Upgrade to open it.")
    return {name: done.get(name, 0) for name, count in known.items() if count > done.get(name, 0)}


async def migrate(
    tx: Transaction, version: int, schemas: Schemas, description: str, **types: str
) -> bool:
    """Run what is pending in a database at `version`, and say whether anything was."""
    behind = await pending(tx, version, schemas, description)
    if version < VERSION:
        await tx.execute(
            "CREATE TABLE migrations (feature TEXT PRIMARY KEY, version INTEGER NOT NULL)"
        )
    for name, done in behind.items():
        for migration in schemas[name].migrations[done:]:
            for step in migration:
                if isinstance(step, str):
                    sql = step.replace("{serial}", types["serial"])
                    await tx.execute(sql.replace("{bytes}", types["bytes"]))
                else:
                    await step(tx)
    if behind:
        await tx.execute("DELETE FROM migrations")
        counts = [(name, len(schema.migrations)) for name, schema in schemas.items()]
        await tx.execute_many("INSERT INTO migrations (feature, version) VALUES ($1, $2)", counts)
    return bool(behind)

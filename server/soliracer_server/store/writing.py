"""Whole rows into their tables."""

from msgspec.structs import astuple

from .database import Transaction
from .rows import Row, columns


async def insert(tx: Transaction, table: str, row: Row) -> bool:
    """Add `row`, unless one of its unique keys is taken."""
    values = astuple(row)
    slots = ", ".join(f"${number}" for number in range(1, len(values) + 1))
    sql = f"INSERT INTO {table} ({columns(type(row))}) VALUES ({slots}) ON CONFLICT DO NOTHING"
    return await tx.execute(sql, *values) == 1


async def update(tx: Transaction, table: str, key: str, before: Row, after: Row) -> None:
    """Write the columns in which `after` differs from `before`."""
    changes = {
        name: getattr(after, name)
        for name in after.__struct_fields__
        if getattr(after, name) != getattr(before, name)
    }
    if changes:
        settings = ", ".join(f"{name} = ${number}" for number, name in enumerate(changes, start=2))
        await tx.execute(
            f"UPDATE {table} SET {settings} WHERE {key} = $1",
            getattr(before, key),
            *changes.values(),
        )

"""Rows as structs. A row's fields are its columns, in order, and none is ever sent as is."""

from msgspec import Struct
from msgspec.structs import astuple

from .database import Transaction


class Row(Struct, array_like=True, kw_only=True, gc=False):
    def __repr__(self) -> str:
        # Rows hold secret seeds and links, which must not reach a log by way of an error.
        return f"<{type(self).__name__}>"


def columns(row: type[Row], prefix: str = "") -> str:
    return ", ".join(prefix + name for name in row.__struct_fields__)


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

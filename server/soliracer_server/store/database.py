"""The narrow interface that each database provides.

SQL is written for PostgreSQL (`$1`, `= ANY($1)`, `FOR UPDATE`), and otherwise keeps to what
SQLite also understands.
"""

from collections.abc import Collection, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Protocol, TypeVar

from .rows import Step

R = TypeVar("R")

MOST_STEPS = 2048
"""In one `advance`. SQLite takes 32,766 values in a statement."""


class CannotOpen(Exception):
    """The database cannot be used at all. The message is one line for the operator."""


class Unavailable(Exception):
    """The database failed for now. A write may or may not have been committed."""


class Reader(Protocol):
    async def fetch(self, row: type[R], sql: str, *args: object) -> list[R]:
        """The rows of a query, each as `row`: a tuple type, or a struct from `rows`."""


class Transaction(Reader, Protocol):
    async def execute(self, sql: str, *args: object) -> int:
        """Run a statement, and return how many rows it changed."""


class Database(Reader, Protocol):
    description: str
    """Where the data is, without a password."""

    def now(self) -> int:
        """The clock that all the servers of this database share, in milliseconds."""

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """Commit durably on leaving, or roll back on an exception."""

    async def advance(self, steps: Sequence[Step]) -> Collection[int]:
        """Commit, together, every step whose attempt is still playing at its `from_seq`.

        Returns the indexes of the steps that were refused.
        """

    async def exchange_hints(self, changed: Collection[str]) -> Collection[str] | None:
        """Tell other processes which races changed here, and learn which changed elsewhere.

        None means that any race may have.
        """

    async def close(self) -> None: ...


async def fetch_one(reader: Reader, row: type[R], sql: str, *args: object) -> R | None:
    rows = await reader.fetch(row, sql, *args)
    return rows[0] if rows else None


async def fetch_texts(reader: Reader, sql: str, *args: object) -> list[str]:
    return [text for (text,) in await reader.fetch(tuple[str], sql, *args)]


async def fetch_count(reader: Reader, sql: str, *args: object) -> int:
    [(count,)] = await reader.fetch(tuple[int], sql, *args)
    return count

"""The narrow interface that each database provides.

SQL is written once, in what both databases understand, and reaches them as it is written. Its
values are `$1`, `$2` and so on. The few phrases that differ come from the `Reader`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Protocol, TypeVar

import msgspec

from ..workers.turns import in_turns
from .steps import Step

R = TypeVar("R")

ROWS_AT_ONCE = 200
SCRATCH = "scrubbing_"
"""Begins the name of all that a scrub makes. One that is broken off leaves it to the next."""


class CannotOpen(Exception):
    """The database cannot be used at all. The message is one line for the operator."""


class Unavailable(Exception):
    """The database failed for now. A write may or may not have been committed."""


class StatementRefused(Exception):
    """The database will never take this statement: the fault is ours, and waiting will not help."""


class Reader(Protocol):
    for_update: str
    """Ends a query whose rows stay locked until the commit."""
    joined: str
    """The aggregate that joins texts with a separator."""

    def one_of(self, values: str) -> str:
        """The test for membership of a list, as in `f"WHERE id {db.one_of('$1')}"`."""

    async def fetch(self, row: type[R], sql: str, *args: object) -> list[R]:
        """The rows of a query, or of a `RETURNING`, each as `row`: a tuple type or a `Row`."""


class Transaction(Reader, Protocol):
    after_commit: list[Callable[[], None]]
    """Called once the transaction is durable."""

    async def execute(self, sql: str, *args: object) -> int:
        """Run a statement, and return how many rows it changed."""

    async def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None: ...

    async def announce(self) -> None:
        """Have the commit be news to the other processes that `listen`."""

    async def gossip(self, servers: Sequence[str], word: str) -> None:
        """Have the commit pass a word to these servers, as `exchange_gossip` does."""


class Database(Reader, Protocol):
    description: str
    """Where the data is, without a password."""
    is_networked: bool
    server: str
    """This process's name among those that share the database."""

    def now(self) -> int:
        """The clock that all the servers of this database share, in milliseconds."""

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """Commit durably on leaving, or roll back on an exception."""

    async def advance(self, steps: Sequence[Step]) -> Collection[int]:
        """Commit, together, every step whose attempt is still playing at its `from_seq`.

        Returns the indexes of the steps that were refused.
        """

    async def listen(self, on_news: Callable[[], None]) -> None:
        """Until cancelled, take in gossip, and tell whenever another process may have announced."""

    async def exchange_gossip(self, gossip: Mapping[str, Sequence[str]]) -> Collection[str] | None:
        """Pass these words to the servers that they are for, and return theirs. Some may be lost.

        None means that anything may have changed.
        """

    async def tables_with(self, column: str) -> list[str]: ...

    async def columns_of(self, table: str) -> list[str]: ...

    async def close(self) -> None: ...


async def as_rows(row: type[R], records: list[Iterable[object]]) -> list[R]:
    """Empties `records` as it goes, since freeing a long list at a stroke would hold up moves."""
    rows: list[R] = []
    async for _ in in_turns(range(0, len(records), ROWS_AT_ONCE)):
        chunk = records[:ROWS_AT_ONCE]
        del records[:ROWS_AT_ONCE]
        # Not strict, since SQLite keeps a boolean as 0 or 1.
        rows += [msgspec.convert(tuple(record), row, strict=False) for record in chunk]
    return rows


async def fetch_one(reader: Reader, row: type[R], sql: str, *args: object) -> R | None:
    rows = await reader.fetch(row, sql, *args)
    return rows[0] if rows else None


async def fetch_texts(reader: Reader, sql: str, *args: object) -> list[str]:
    return [text for (text,) in await reader.fetch(tuple[str], sql, *args)]


async def fetch_count(reader: Reader, sql: str, *args: object) -> int:
    [(count,)] = await reader.fetch(tuple[int], sql, *args)
    return count

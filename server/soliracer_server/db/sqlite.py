"""SQLite: one writer, a few readers, and the write-ahead log synced at every commit."""

import asyncio
import os
import secrets
import sqlite3
import time
from collections.abc import (
    AsyncIterator,
    Callable,
    Collection,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Self, cast

import aiosqlite
import msgspec

from . import migrations
from .database import (
    SCRATCH,
    CannotOpen,
    R,
    StatementRefused,
    Transaction,
    Unavailable,
    as_rows,
    fetch_count,
    fetch_texts,
)
from .migrations import Schemas
from .steps import SQLITE_TRIGGER, Step, sqlite_advance

APPLICATION_ID = int.from_bytes(b"Soli")
OLDEST_SQLITE = (3, 35)
READERS = 6
LOOK_ALONE_S = 0.5
LOOK_IN_COMPANY_S = 0.1
COMPANY_S = 5.0
ALL_TABLES = f"""SELECT name FROM sqlite_master
    WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT GLOB '{SCRATCH}*' ORDER BY name"""
LEFT_OVER = f"""SELECT type, name FROM sqlite_master
    WHERE name GLOB '{SCRATCH}*' AND type <> 'index' ORDER BY type DESC"""
BUSY_TIMEOUT_S = 1.0
QUEUE_TIMEOUT_S = 5.0
# On macOS only a full sync reaches the disk. A freed page must not keep an erased name.
DURABLE_AND_DISCREET = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON"


# Any other error is a mistake of ours.
_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


@contextmanager
def sorting_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        is_outage = getattr(error, "sqlite_errorcode", 0) & 0xFF in _OUTAGES
        raise (Unavailable if is_outage else StatementRefused)(str(error)) from error


def _bind(args: Sequence[object]) -> dict[str, object]:
    """To SQLite, `$1` is a value whose name is 1. It has no lists, but can read one from JSON."""
    return {
        str(number): msgspec.json.encode(arg).decode() if isinstance(arg, list) else arg
        for number, arg in enumerate(args, start=1)
    }


class _Dialect:
    # A transaction has the whole database to itself.
    for_update = ""
    joined = "group_concat"

    def one_of(self, values: str) -> str:
        return f"IN (SELECT value FROM json_each({values}))"


class _Connection(_Dialect):
    def __init__(self, raw: aiosqlite.Connection) -> None:
        self.raw = raw
        self.after_commit: list[Callable[[], None]] = []

    async def fetch(self, row: type[R], sql: str, *args: object) -> list[R]:
        with sorting_errors():
            records = await self.raw.execute_fetchall(sql, _bind(args))
        return await as_rows(row, cast(list[Iterable[object]], records))

    async def execute(self, sql: str, *args: object) -> int:
        with sorting_errors():
            return (await self.raw.execute(sql, _bind(args))).rowcount

    async def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with sorting_errors():
            await self.raw.executemany(sql, [_bind(args) for args in rows])

    async def announce(self) -> None:
        """SQLite counts every commit by itself."""

    async def gossip(self, servers: Sequence[str], word: str) -> None:
        """As `announce`."""

    async def data_version(self) -> int:
        return await fetch_count(self, "PRAGMA data_version")


async def _connect(stack: AsyncExitStack, path: Path, mode: str) -> _Connection:
    uri = f"{path.as_uri()}?mode={mode}"
    raw = aiosqlite.connect(uri, uri=True, isolation_level=None, timeout=BUSY_TIMEOUT_S)
    return _Connection(await stack.enter_async_context(raw))


async def _applied(connection: _Connection, path: Path) -> migrations.Applied:
    [(owner, mark, objects)] = await connection.raw.execute_fetchall(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    )
    if owner != APPLICATION_ID and (owner or mark or objects):
        raise CannotOpen(f"{path} is not a Soliracer database.")
    tables = await fetch_texts(connection, ALL_TABLES)
    return await migrations.applied(connection, tables, mark, str(path))


def _prepare_file(path: Path, create: bool) -> Path:
    path = path.expanduser().absolute()
    if path.is_dir():
        raise CannotOpen(f"{path} is a folder, not a database file.")
    if not path.exists():
        if not create:
            raise CannotOpen(f"There is no database at {path}.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    elif 0 < path.stat().st_size < 512:
        # SQLite would take a very short file for an empty database, and overwrite it.
        raise CannotOpen(f"{path} is not a Soliracer database.")
    return path


def _keep_private(path: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):
            path.with_name(path.name + suffix).chmod(0o600)


class SqliteDatabase(_Dialect):
    is_networked = False

    def __init__(
        self, path: Path, writer: _Connection, stack: AsyncExitStack, is_guest: bool
    ) -> None:
        self.description = str(path)
        self.server = secrets.token_hex(8)
        self._writer = writer
        self._stack = stack
        self._readers: list[_Connection] = []
        # Unlike a queue of readers, this lets no task take one back ahead of those who wait.
        self._reading = asyncio.Semaphore(READERS)
        self._writing = asyncio.Lock()
        # Transactions queue here first, so that moves never wait behind more than one.
        self._transacting = asyncio.Lock()
        self._refused: set[int] = set()
        self._data_version = 0
        self._has_news = False
        self._is_guest = is_guest
        """Beside a server, perhaps. Before 3.51.3, two that checkpoint can lose a commit."""

    @classmethod
    async def open(cls, path: Path, schemas: Schemas, *, create: bool) -> Self:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise CannotOpen(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Soliracer needs 3.35: "
                "use a newer Python, or PostgreSQL."
            )
        try:
            path = _prepare_file(path, create)
            # Read-only first, so that a file which we refuse is left untouched.
            async with AsyncExitStack() as stack:
                reader = await _connect(stack, path, "ro")
                applied = await _applied(reader, path)
            behind = migrations.pending(applied, schemas, str(path))
            if not applied and not create:
                raise CannotOpen(f"{path} is not a Soliracer database.")
            if not os.access(path, os.W_OK):
                raise CannotOpen(f"{path} is read-only.")
            _keep_private(path)
            async with AsyncExitStack() as stack:
                self = cls(path, await _connect(stack, path, "rw"), stack, is_guest=not create)
                await self._set_up(path, schemas if behind else None)
                for _ in range(READERS):
                    self._readers.append(await _connect(stack, path, "ro"))
                self._stack = stack.pop_all()
                return self
        except OSError as error:
            raise CannotOpen(f"Cannot open {path}: {error.strerror}.") from None
        except (sqlite3.DatabaseError, Unavailable, StatementRefused) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
                raise CannotOpen(f"{path} is not a Soliracer database.") from None
            raise CannotOpen(f"Cannot open {path}: {error}.") from None

    async def _set_up(self, path: Path, migrate_to: Schemas | None) -> None:
        writer = self._writer
        await writer.raw.executescript(f"PRAGMA journal_mode = WAL; {DURABLE_AND_DISCREET}")
        if self._is_guest:
            await writer.raw.execute("PRAGMA wal_autocheckpoint = 0")
        if migrate_to:
            async with self.transaction() as tx:
                types = {"serial": "INTEGER PRIMARY KEY", "bytes": "BLOB"}
                applied = await _applied(writer, path)
                # A scrub that was broken off has triggers, which would stop a column from going.
                for kind, name in await tx.fetch(tuple[str, str], LEFT_OVER):
                    await tx.execute(f"DROP {kind} {name}")
                await migrations.migrate(tx, applied, migrate_to, str(path), **types)
                await tx.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                await tx.execute(f"PRAGMA user_version = {migrations.MARK}")
        await writer.raw.create_function("note_refusal", 1, self._refused.add)
        await writer.raw.executescript(f"PRAGMA temp_store = MEMORY; {SQLITE_TRIGGER}")
        self._data_version = await writer.data_version()

    def now(self) -> int:
        return time.time_ns() // 1_000_000

    async def fetch(self, row: type[R], sql: str, *args: object) -> list[R]:
        async with self._reading:
            reader = self._readers.pop()
            try:
                return await reader.fetch(row, sql, *args)
            finally:
                self._readers.append(reader)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        try:
            async with asyncio.timeout(QUEUE_TIMEOUT_S):
                await self._transacting.acquire()
        except TimeoutError:
            raise Unavailable("too many writes are waiting") from None
        tx = _Connection(self._writer.raw)
        try:
            async with self._writing:
                try:
                    await tx.execute("BEGIN IMMEDIATE")
                    yield tx
                    await tx.execute("COMMIT")
                except BaseException:
                    # Also after a cancellation, which does not stop SQL that is under way.
                    with sorting_errors():
                        await asyncio.shield(tx.raw.rollback())
                    raise
        finally:
            self._transacting.release()
        for callback in tx.after_commit:
            callback()

    async def advance(self, steps: Sequence[Step]) -> Collection[int]:
        sql, values = sqlite_advance(steps)
        async with self._writing:
            self._refused.clear()
            with sorting_errors():
                await self._writer.raw.execute(sql, values)
            return frozenset(self._refused)

    async def listen(self, on_news: Callable[[], None]) -> None:
        alone_at = 0.0
        while True:
            await asyncio.sleep(LOOK_IN_COMPANY_S if time.monotonic() < alone_at else LOOK_ALONE_S)
            with suppress(Unavailable):
                # SQLite counts other processes' commits, though not what they changed.
                before, self._data_version = self._data_version, await self._writer.data_version()
                if before != self._data_version:
                    self._has_news, alone_at = True, time.monotonic() + COMPANY_S
                    on_news()

    async def exchange_gossip(self, gossip: Mapping[str, Sequence[str]]) -> Collection[str] | None:
        had_news, self._has_news = self._has_news, False
        return None if had_news else ()

    async def tables_with(self, column: str) -> list[str]:
        sql = f"SELECT t.name FROM ({ALL_TABLES}) t, pragma_table_info(t.name) c WHERE c.name = $1"
        return await fetch_texts(self, sql, column)

    async def columns_of(self, table: str) -> list[str]:
        return await fetch_texts(self, "SELECT name FROM pragma_table_info($1) ORDER BY cid", table)

    async def close(self) -> None:
        await self._stack.aclose()

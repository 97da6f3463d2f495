"""SQLite: one writer, a few readers, and the write-ahead log synced at every commit.

Python's sqlite3 takes the interpreter's lock again for every row, and waits for it while the
event loop is busy. So a batch of moves goes in as one statement, and rows come out as one text.
"""

import asyncio
import os
import re
import sqlite3
import time
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Self, get_args

import aiosqlite
import msgspec
from msgspec.structs import astuple

from ..turns import in_turns
from . import schema
from .database import CannotOpen, R, Transaction, Unavailable
from .rows import Step

APPLICATION_ID = int.from_bytes(b"Soli")
OLDEST_SQLITE = (3, 35)
READERS = 4
BUSY_TIMEOUT_S = 1.0
QUEUE_TIMEOUT_S = 5.0
DECODED_AT_ONCE = 32 * 1024

_STEP_FIELDS = Step.__struct_fields__
_STILL_AT_SEQ = "id = NEW.attempt AND seq = NEW.from_seq AND status = 'playing'"
_ADVANCE_TRIGGER = f"""
    CREATE TEMP VIEW advance (place, {", ".join(_STEP_FIELDS)}) AS
        SELECT NULL{", NULL" * len(_STEP_FIELDS)};
    CREATE TEMP TRIGGER advance_attempt INSTEAD OF INSERT ON advance BEGIN
        INSERT INTO steps (previous, attempt, from_seq, moves, elapsed_ms, score)
            SELECT last_step, id, seq, NEW.moves, NEW.elapsed_ms, NEW.score
            FROM attempts WHERE {_STILL_AT_SEQ};
        SELECT note_refusal(NEW.place) WHERE changes() = 0;
        UPDATE attempts
            SET seq = NEW.seq, elapsed_ms = NEW.elapsed_ms, last_step = last_insert_rowid(),
                score = NEW.score, score_ms = NEW.score_ms, score_seq = NEW.score_seq
            WHERE {_STILL_AT_SEQ};
        -- Apart, because SQLite rewrites the indexes on a column even if it keeps its value.
        UPDATE attempts SET status = NEW.status
            WHERE NEW.status <> 'playing' AND changes() = 1 AND id = NEW.attempt;
    END;
"""


@cache
def _advance_sql(size: int) -> str:
    """For `size` steps, and then the number of them that are not padding."""
    rows = ", ".join(f"({place}{', ?' * len(_STEP_FIELDS)})" for place in range(size))
    return f"INSERT INTO advance SELECT * FROM (VALUES {rows}) LIMIT ?"


@cache
def _translate(sql: str) -> str:
    sql = re.sub(r"= ANY\((\$\d+)\)", r"IN (SELECT value FROM json_each(\1))", sql)
    return re.sub(r"\$(\d+)", r"?\1", sql).replace(" FOR UPDATE", "")


def _bind(args: Sequence[object]) -> list[object]:
    return [msgspec.json.encode(arg).decode() if isinstance(arg, list) else arg for arg in args]


@cache
def _as_json(row: Any, sql: str) -> tuple[str, msgspec.json.Decoder[Any]]:
    width = len(get_args(row) or row.__struct_fields__)
    names = ", ".join(f"c{number}" for number in range(width))
    return (
        f"WITH found ({names}) AS ({_translate(sql)}) "
        f"SELECT CAST(group_concat(json_array({names}), char(10)) AS BLOB) FROM found",
        msgspec.json.Decoder(row, strict=False),
    )


def _whole_lines(text: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(text):
        end = text.find(b"\n", start + DECODED_AT_ONCE) + 1 or len(text)
        yield text[start:end]
        start = end


@contextmanager
def _failures_as_unavailable() -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        raise Unavailable(str(error)) from error


class _Connection:
    def __init__(self, raw: aiosqlite.Connection) -> None:
        self.raw = raw

    async def fetch(self, row: type[R], sql: str, *args: object) -> list[R]:
        row_type: Any = row
        query, decoder = _as_json(row_type, sql)
        [(text,)] = await self.raw.execute_fetchall(query, _bind(args))
        rows: list[R] = []
        async for lines in in_turns(_whole_lines(text or b"")):
            rows += decoder.decode_lines(lines)
        return rows

    async def execute(self, sql: str, *args: object) -> int:
        return (await self.raw.execute(_translate(sql), _bind(args))).rowcount

    async def pragma(self, name: str) -> int:
        [(value,)] = await self.raw.execute_fetchall(f"PRAGMA {name}")
        return int(value)


async def _connect(stack: AsyncExitStack, path: Path, mode: str) -> _Connection:
    uri = f"{path.as_uri()}?mode={mode}"
    raw = aiosqlite.connect(uri, uri=True, isolation_level=None, timeout=BUSY_TIMEOUT_S)
    return _Connection(await stack.enter_async_context(raw))


async def _version(connection: _Connection, path: Path) -> int:
    """The schema's version, which is 0 for an empty file."""
    [(owner, version, objects)] = await connection.raw.execute_fetchall(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    )
    if owner != APPLICATION_ID and (owner or version or objects):
        raise CannotOpen(f"{path} is not a Soliracer database.")
    schema.refuse_newer(version, str(path))
    return int(version)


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


class SqliteDatabase:
    def __init__(self, path: Path, writer: _Connection, stack: AsyncExitStack) -> None:
        self.description = str(path)
        self._writer = writer
        self._stack = stack
        self._readers: asyncio.LifoQueue[_Connection] = asyncio.LifoQueue()
        self._writing = asyncio.Lock()
        # Transactions queue here first, so that moves never wait behind more than one.
        self._transacting = asyncio.Lock()
        self._refused: set[int] = set()
        self._data_version = 0

    @classmethod
    async def open(cls, path: Path, *, create: bool) -> Self:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise CannotOpen(f"SQLite {sqlite3.sqlite_version} is too old: 3.35 is the oldest.")
        try:
            path = _prepare_file(path, create)
            # Read-only first, so that a file which we refuse is left untouched.
            async with AsyncExitStack() as stack:
                version = await _version(await _connect(stack, path, "ro"), path)
            if not version and not create:
                raise CannotOpen(f"{path} is not a Soliracer database.")
            if not os.access(path, os.W_OK):
                raise CannotOpen(f"{path} is read-only.")
            _keep_private(path)
            async with AsyncExitStack() as stack:
                self = cls(path, await _connect(stack, path, "rw"), stack)
                await self._set_up(path)
                for _ in range(READERS):
                    self._readers.put_nowait(await _connect(stack, path, "ro"))
                self._stack = stack.pop_all()
                return self
        except OSError as error:
            raise CannotOpen(f"Cannot open {path}: {error.strerror}.") from None
        except (sqlite3.DatabaseError, Unavailable) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
                raise CannotOpen(f"{path} is not a Soliracer database.") from None
            raise CannotOpen(f"Cannot open {path}: {error}.") from None

    async def _set_up(self, path: Path) -> None:
        writer = self._writer
        # secure_delete: a freed page must not keep an erased name.
        await writer.raw.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
        )
        if await _version(writer, path) < len(schema.MIGRATIONS):
            async with self.transaction() as tx:
                before = await _version(writer, path)
                version = await schema.migrate(tx, before, serial="INTEGER PRIMARY KEY")
                await tx.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                await tx.execute(f"PRAGMA user_version = {version}")
        await writer.raw.create_function("note_refusal", 1, self._refused.add)
        await writer.raw.executescript(f"PRAGMA temp_store = MEMORY; {_ADVANCE_TRIGGER}")
        self._data_version = await writer.pragma("data_version")

    def now(self) -> int:
        return time.time_ns() // 1_000_000

    async def fetch(self, row: type[R], sql: str, *args: object) -> list[R]:
        reader = await self._readers.get()
        try:
            with _failures_as_unavailable():
                return await reader.fetch(row, sql, *args)
        finally:
            self._readers.put_nowait(reader)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        try:
            await asyncio.wait_for(self._transacting.acquire(), QUEUE_TIMEOUT_S)
        except TimeoutError:
            raise Unavailable("too many writes are waiting") from None
        raw = self._writer.raw
        try:
            async with self._writing:
                with _failures_as_unavailable():
                    try:
                        await raw.execute("BEGIN IMMEDIATE")
                        yield self._writer
                        await raw.commit()
                    except BaseException:
                        # Also after a cancellation, which does not stop SQL that is under way.
                        await asyncio.shield(raw.rollback())
                        raise
        finally:
            self._transacting.release()

    async def advance(self, steps: Sequence[Step]) -> Collection[int]:
        # Padded to a power of two, so that a few prepared statements serve every batch.
        size = 1 << (len(steps) - 1).bit_length()
        padding = [0] * ((size - len(steps)) * len(_STEP_FIELDS))
        values = [*chain.from_iterable(map(astuple, steps)), *padding, len(steps)]
        async with self._writing:
            self._refused.clear()
            with _failures_as_unavailable():
                await self._writer.raw.execute(_advance_sql(size), values)
            return frozenset(self._refused)

    async def exchange_hints(self, changed: Collection[str]) -> Collection[str] | None:
        # SQLite counts other processes' commits by itself, though not what they changed.
        with _failures_as_unavailable():
            before, self._data_version = (
                self._data_version,
                await self._writer.pragma("data_version"),
            )
        return () if before == self._data_version else None

    async def close(self) -> None:
        await self._stack.aclose()

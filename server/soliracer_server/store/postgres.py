"""PostgreSQL: row locks do the coordinating, and NOTIFY only hints at what to read again."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Self
from urllib.parse import urlsplit

import asyncpg
import msgspec
from msgspec.structs import astuple

from . import schema
from .database import CannotOpen, R, Transaction, Unavailable, fetch_count
from .rows import Step

POOL_SIZE = 8
TIMEOUT_S = 5.0
QUERY_TIMEOUT_S = 120.0
HEAL_INTERVAL_S = 2.0
CODES_PER_HINT = 800  # A payload holds 8,000 bytes.
MIGRATION_LOCK = int.from_bytes(b"Soli")

_CHANNEL = "soliracer"
_SET_UP_SESSION = """
    SET lock_timeout = '3s';
    SET idle_in_transaction_session_timeout = '10s';
    SET jit = off;
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
# Rows are locked in the order of their ids, here and in every update of several attempts.
_ADVANCE = """
    WITH locked AS MATERIALIZED (
        SELECT id, seq, last_step FROM attempts WHERE id = ANY($1) ORDER BY id FOR UPDATE
    ), taken AS (
        UPDATE attempts a
        SET seq = s.seq, elapsed_ms = s.elapsed_ms, score = s.score, score_ms = s.score_ms,
            score_seq = s.score_seq, status = s.status, last_step = nextval('steps_id_seq')
        FROM locked JOIN unnest(
            $1::bigint[], $2::int[], $3::int[], $4::text[], $5::int[], $6::int[], $7::int[],
            $8::int[], $9::text[]
        ) WITH ORDINALITY AS s (
            attempt, from_seq, seq, moves, elapsed_ms, score, score_ms, score_seq, status, place
        ) ON s.attempt = locked.id AND s.from_seq = locked.seq
        WHERE a.id = ANY($1) AND a.id = locked.id AND a.status || '' = 'playing'
        RETURNING s.place, a.last_step, locked.last_step AS previous, s.moves, s.elapsed_ms, s.score
    ), logged AS (
        INSERT INTO steps (id, previous, moves, elapsed_ms, score)
        SELECT last_step, previous, moves, elapsed_ms, score FROM taken
    )
    SELECT array_agg(place - 1) FROM taken
"""
_FAILURES = (
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    OSError,
    TimeoutError,
)


class _Connection:
    def __init__(self, raw: Any) -> None:
        self.raw = raw

    async def fetch(self, row: type[R], sql: str, *args: object) -> list[R]:
        records = await self.raw.fetch(sql, *args)
        return [msgspec.convert(tuple(record), row) for record in records]

    async def execute(self, sql: str, *args: object) -> int:
        count = (await self.raw.execute(sql, *args)).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0


def _describe(url: str) -> str:
    try:
        parts = urlsplit(url)
        port = f":{parts.port}" if parts.port else ""
        # An unescaped /, ? or # in a password moves the rest of it into a later part.
        if "@" in parts.path + parts.fragment or (parts.path == "" and "@" in parts.query):
            raise ValueError
    except ValueError:
        raise CannotOpen(
            "The PostgreSQL URL is malformed: write postgresql://USER:PASSWORD@HOST:PORT/NAME, "
            "with any punctuation in the password percent-encoded."
        ) from None
    return f"postgresql://{parts.hostname or ''}{port}{parts.path}"


def _cause(error: BaseException) -> str:
    # The first line only: the detail of a database error may quote a row, seed and all.
    return str(error).partition("\n")[0] or type(error).__name__


async def _set_up_session(raw: Any) -> None:
    await raw.execute(_SET_UP_SESSION)


async def _keep_session(raw: Any) -> None:
    """The pool's own reset would undo `_set_up_session`, and cost a round trip."""


class PostgresDatabase:
    def __init__(self, url: str, pool: Any, moves_pool: Any) -> None:
        self.description = _describe(url)
        self._url = url
        self._pool = pool
        # Moves have a connection of their own, so that no other request can starve them.
        self._moves_pool = moves_pool
        self._listener: Any = None
        self._name = secrets.token_hex(4)
        self._hinted: set[str] = set()
        self._healed_at = 0.0
        self._clock_offset_ms = 0.0

    @classmethod
    async def open(cls, url: str, *, create: bool) -> Self:
        description = _describe(url)
        pools = [
            await asyncpg.create_pool(
                url,
                min_size=0,
                max_size=size,
                timeout=TIMEOUT_S,
                command_timeout=timeout_s,
                init=_set_up_session,
                reset=_keep_session,
            )
            for size, timeout_s in ((POOL_SIZE, QUERY_TIMEOUT_S), (1, TIMEOUT_S))
        ]
        self = cls(url, *pools)
        try:
            try:
                await self._migrate(create)
                async with self._connection(self._pool) as connection:
                    await self._read_clock(connection.raw)
            except Unavailable as error:
                raise CannotOpen(f"Cannot open {description}: {error}.") from None
            except (ValueError, OverflowError):
                raise CannotOpen(f"The URL of {description} has a malformed part.") from None
        except BaseException:
            await self.close()
            raise
        return self

    async def _migrate(self, create: bool) -> None:
        async with self.transaction() as tx:
            await tx.execute("SET LOCAL lock_timeout = 0")
            await tx.execute("SELECT pg_advisory_xact_lock($1)", MIGRATION_LOCK)
            tables = await tx.fetch(
                tuple[str], "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
            )
            if ("soliracer_schema",) not in tables:
                if tables or not create:
                    raise CannotOpen(f"{self.description} is not a Soliracer database.")
                await tx.execute("CREATE TABLE soliracer_schema AS SELECT 0 AS version")
            before = await fetch_count(tx, "SELECT version FROM soliracer_schema")
            schema.refuse_newer(before, self.description)
            version = await schema.migrate(tx, before, serial="BIGSERIAL PRIMARY KEY")
            await tx.execute("UPDATE soliracer_schema SET version = $1", version)

    @asynccontextmanager
    async def _connection(self, pool: Any) -> AsyncIterator[_Connection]:
        try:
            async with pool.acquire(timeout=TIMEOUT_S) as raw:
                yield _Connection(raw)
        except _FAILURES as error:
            raise Unavailable(_cause(error)) from None

    def now(self) -> int:
        return int(time.monotonic() * 1000 + self._clock_offset_ms)

    async def _read_clock(self, raw: Any) -> None:
        asked = time.monotonic() * 1000
        theirs = await raw.fetchval("SELECT extract(epoch FROM clock_timestamp())::float8 * 1000")
        answered = time.monotonic() * 1000
        # The true offset lies between these bounds; a slow answer only widens them.
        lowest, highest = theirs - answered, theirs - asked
        self._clock_offset_ms = min(max(self._clock_offset_ms, lowest), highest)

    async def fetch(self, row: type[R], sql: str, *args: object) -> list[R]:
        async with self._connection(self._pool) as connection:
            return await connection.fetch(row, sql, *args)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._connection(self._pool) as connection, connection.raw.transaction():
            yield connection

    async def advance(self, steps: Sequence[Step]) -> Collection[int]:
        by_column = zip(*map(astuple, steps), strict=True)
        async with self._connection(self._moves_pool) as connection:
            taken = await connection.raw.fetchval(_ADVANCE, *by_column)
        return set(range(len(steps))).difference(taken or ())

    async def exchange_hints(self, changed: Collection[str]) -> Collection[str] | None:
        try:
            listener = await self._listen()
            codes = list(changed)
            for start in range(0, len(codes), CODES_PER_HINT):
                payload = " ".join((self._name, *codes[start : start + CODES_PER_HINT]))
                await listener.execute("SELECT pg_notify($1, $2)", _CHANNEL, payload)
            hinted, self._hinted = self._hinted, set()
            if time.monotonic() - self._healed_at < HEAL_INTERVAL_S:
                return hinted
            await self._read_clock(listener)
            self._healed_at = time.monotonic()
            return None
        except _FAILURES as error:
            self._drop_listener()
            raise Unavailable(_cause(error)) from None

    async def _listen(self) -> Any:
        if self._listener is None:
            self._listener = await asyncpg.connect(
                self._url, timeout=TIMEOUT_S, command_timeout=TIMEOUT_S
            )
            await self._listener.add_listener(_CHANNEL, self._note_hint)
            self._healed_at = 0.0
        return self._listener

    def _note_hint(self, _connection: object, _pid: int, _channel: str, payload: object) -> None:
        sender, _, codes = str(payload).partition(" ")
        if sender != self._name:
            self._hinted.update(codes.split())

    def _drop_listener(self) -> None:
        if self._listener is not None:
            self._listener.terminate()
            self._listener = None

    async def close(self) -> None:
        self._drop_listener()
        for pool in (self._pool, self._moves_pool):
            with suppress(*_FAILURES):
                await asyncio.wait_for(pool.close(), TIMEOUT_S)

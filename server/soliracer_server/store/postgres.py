"""PostgreSQL: row locks do the coordinating, and NOTIFY only hints at what to read again."""

import asyncio
import logging
import os
import secrets
import socket
import ssl
import time
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Self

import asyncpg
import msgspec
from msgspec.structs import astuple

from ..turns import in_turns
from . import schema
from .database import CannotOpen, R, Unavailable, fetch_count, fetch_texts
from .postgres_url import MALFORMED, PostgresUrl, read_url
from .rows import Step

log = logging.getLogger(__name__)

POOL_SIZE = 8
TIMEOUT_S = 5.0
QUERY_TIMEOUT_S = 120.0
HEAL_INTERVAL_S = 2.0
PING_INTERVAL_S = 0.5
PLAN_LIFE_S = 2.0
CODES_PER_HINT = 800  # A payload holds 8,000 bytes.
MIGRATION_LOCK = int.from_bytes(b"Soli")

_CHANNEL = "soliracer"
_SET_UP_SESSION = """
    SET application_name = 'soliracer';
    SET default_transaction_isolation = 'read committed';
    -- A server that freezes or vanishes must not keep its locks or its connections.
    SET lock_timeout = '3s';
    SET idle_in_transaction_session_timeout = '10s';
    SET tcp_keepalives_idle = 30;
    SET tcp_keepalives_interval = 10;
    -- Statistics from when the tables were small would make reading all of history look cheap.
    SET enable_seqscan = off;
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
        RETURNING s.place, a.last_step, locked.last_step AS previous, s.attempt, s.from_seq,
            s.moves, s.elapsed_ms, s.score
    ), logged AS (
        INSERT INTO steps (id, previous, attempt, from_seq, moves, elapsed_ms, score)
        SELECT last_step, previous, attempt, from_seq, moves, elapsed_ms, score FROM taken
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
_OUR_FAULTS = (asyncpg.DataError, asyncpg.IntegrityConstraintViolationError)


class StatementRefused(Exception):
    """The database will never take this statement, so waiting would not help."""


class _Session(asyncpg.Connection):
    _planned_at = 0.0

    async def drop_old_plans(self) -> None:
        """PostgreSQL keeps a plan however its tables grow, until they are next analysed."""
        if time.monotonic() - self._planned_at > PLAN_LIFE_S:
            self._planned_at = time.monotonic()
            await self.execute("DISCARD PLANS")


class PostgresConnection:
    def __init__(self, raw: Any) -> None:
        self.raw = raw

    async def fetch(self, row: type[R], sql: str, *args: object) -> list[R]:
        records = await self.raw.fetch(sql, *args)
        return [msgspec.convert(tuple(record), row) async for record in in_turns(records)]

    async def execute(self, sql: str, *args: object) -> int:
        count = (await self.raw.execute(sql, *args)).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def copy_in(
        self, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]
    ) -> None:
        await self.raw.copy_records_to_table(table, columns=columns, records=rows)


def _cause(error: BaseException) -> str:
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    if isinstance(error, socket.gaierror):
        return "no host has that name"
    if isinstance(error, OSError) and error.errno and not isinstance(error, ssl.SSLError):
        # The driver also reads files, such as those in ~/.postgresql.
        where = f" for {error.filename}" if error.filename else ""
        return os.strerror(error.errno).lower() + where
    # The first line only: the detail of a database error may quote a row, seed and all.
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__


async def _keep_session(raw: Any) -> None:
    """The pool's own reset would undo `_SET_UP_SESSION`, and cost a round trip."""


class PostgresDatabase:
    def __init__(self, url: PostgresUrl) -> None:
        self.description = url.description
        self._url = url
        self._pool = self._new_pool(POOL_SIZE, QUERY_TIMEOUT_S)
        # Moves have a connection of their own, so that no other request can starve them.
        self._moves_pool = self._new_pool(1, TIMEOUT_S)
        self._pooled: list[Any] = []
        self._listener: asyncio.Task[None] | None = None
        self._listening = False
        self._name = secrets.token_hex(4)
        self._hinted: set[str] = set()
        self._healed_at = float("-inf")
        self._clock_offset_ms = float("-inf")

    def _new_pool(self, size: int, timeout_s: float) -> Any:
        return asyncpg.create_pool(
            self._url.dsn,
            min_size=0,
            max_size=size,
            timeout=TIMEOUT_S,
            command_timeout=timeout_s,
            connection_class=_Session,
            init=self._set_up_session,
            reset=_keep_session,
        )

    async def _set_up_session(self, raw: Any) -> None:
        self._pooled = [raw, *(other for other in self._pooled if not other.is_closed())]
        await raw.execute(_SET_UP_SESSION)

    @classmethod
    async def open(cls, url: str, *, create: bool) -> Self:
        self = cls(read_url(url))
        await self._pool
        await self._moves_pool
        try:
            try:
                await self._migrate(create)
                await self._read_clock()
            except (Unavailable, StatementRefused) as error:
                raise CannotOpen(f"Cannot open {self.description}: {error}.") from None
            except (ValueError, OverflowError, IndexError):
                # Not in the driver's words, which quote the part that it could not read.
                raise CannotOpen(MALFORMED) from None
        except BaseException:
            await self.close()
            raise
        return self

    async def _migrate(self, create: bool) -> None:
        async with self.transaction() as tx:
            if await fetch_texts(tx, "SHOW server_encoding") not in (["UTF8"], ["SQL_ASCII"]):
                raise CannotOpen(
                    f"{self.description} cannot hold every name: create it with ENCODING 'UTF8'."
                )
            await tx.execute("SET LOCAL lock_timeout = 0")
            await tx.execute("SELECT pg_advisory_xact_lock($1)", MIGRATION_LOCK)
            tables = await fetch_texts(
                tx, "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
            )
            if "soliracer_schema" not in tables:
                if tables or not create:
                    raise CannotOpen(f"{self.description} is not a Soliracer database.")
                await tx.execute("CREATE TABLE soliracer_schema AS SELECT 0 AS version")
            before = await fetch_count(tx, "SELECT version FROM soliracer_schema")
            schema.refuse_newer(before, self.description)
            version = await schema.migrate(tx, before, serial="BIGSERIAL PRIMARY KEY")
            if version != before:
                await tx.execute("UPDATE soliracer_schema SET version = $1", version)
        if version != before:
            log.info("Migrated %s from schema %d to %d", self.description, before, version)

    @asynccontextmanager
    async def _connection(self, pool: Any) -> AsyncIterator[PostgresConnection]:
        try:
            async with pool.acquire(timeout=TIMEOUT_S) as raw:
                await raw.drop_old_plans()
                yield PostgresConnection(raw)
        except _OUR_FAULTS as error:
            # The message of a data error quotes the value.
            raise StatementRefused(f"{type(error).__name__} ({error.sqlstate})") from None
        except _FAILURES as error:
            raise Unavailable(_cause(error)) from None

    def now(self) -> int:
        return int(time.monotonic() * 1000 + self._clock_offset_ms)

    async def _read_clock(self) -> None:
        sql = "SELECT extract(epoch FROM clock_timestamp())::float8 * 1000"
        asked = time.monotonic() * 1000
        [(theirs,)] = await self.fetch(tuple[float], sql)
        answered = time.monotonic() * 1000
        # The true offset lies between these bounds; a slow answer only widens them.
        lowest, highest = theirs - answered, theirs - asked
        self._clock_offset_ms = min(max(self._clock_offset_ms, lowest), highest)

    async def fetch(self, row: type[R], sql: str, *args: object) -> list[R]:
        async with self._connection(self._pool) as connection:
            return await connection.fetch(row, sql, *args)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[PostgresConnection]:
        async with self._connection(self._pool) as connection, connection.raw.transaction():
            yield connection

    async def advance(self, steps: Sequence[Step]) -> Collection[int]:
        if not steps:
            return ()
        by_column = zip(*map(astuple, steps), strict=True)
        async with self._connection(self._moves_pool) as connection:
            taken = await connection.raw.fetchval(_ADVANCE, *by_column)
        return set(range(len(steps))).difference(taken or ())

    async def exchange_hints(self, changed: Collection[str]) -> Collection[str] | None:
        self._listener = self._listener or asyncio.create_task(self._listen())
        codes = list(changed)
        for start in range(0, len(codes), CODES_PER_HINT):
            payload = " ".join((self._name, *codes[start : start + CODES_PER_HINT]))
            await self.fetch(tuple[None], "SELECT pg_notify($1, $2)", _CHANNEL, payload)
        hinted, self._hinted = self._hinted, set()
        if self._listening and time.monotonic() - self._healed_at < HEAL_INTERVAL_S:
            return hinted
        # Everything is read again now and then, and every time while no hint can arrive.
        await self._read_clock()
        self._healed_at = time.monotonic() if self._listening else float("-inf")
        return None

    async def _listen(self) -> None:
        while True:
            try:
                await self._listen_until_cut_off()
            except _FAILURES as error:
                if self._listening:
                    log.warning("Hints from other servers have stopped: %s", _cause(error))
                if self._listening and isinstance(error, TimeoutError):
                    # A database that vanishes closes nothing, and queries would wait minutes.
                    for raw in self._pooled:
                        raw.terminate()
                self._listening, self._healed_at = False, float("-inf")
            await asyncio.sleep(PING_INTERVAL_S)

    async def _listen_until_cut_off(self) -> None:
        raw = await asyncpg.connect(self._url.dsn, timeout=TIMEOUT_S, command_timeout=TIMEOUT_S)
        try:
            await raw.execute(_SET_UP_SESSION)
            await raw.add_listener(_CHANNEL, self._note_hint)
            self._listening = True
            while True:
                await asyncio.sleep(PING_INTERVAL_S)
                await raw.execute("SELECT 'listening'")
        finally:
            raw.terminate()

    def _note_hint(self, _connection: object, _pid: int, _channel: str, payload: object) -> None:
        sender, _, codes = str(payload).partition(" ")
        if sender != self._name:
            self._hinted.update(codes.split())

    async def close(self) -> None:
        if self._listener is not None:
            self._listener.cancel()
            await asyncio.gather(self._listener, return_exceptions=True)
        for pool in (self._pool, self._moves_pool):
            with suppress(*_FAILURES):
                await asyncio.wait_for(pool.close(), TIMEOUT_S)

"""PostgreSQL: row locks do the coordinating, and NOTIFY only hints at what to read again."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Self

import asyncpg
from msgspec.structs import astuple

from soliracer_client.errors import cause_of

from . import migrations
from .database import (
    SCRATCH,
    CannotOpen,
    R,
    Reader,
    StatementRefused,
    Unavailable,
    fetch_count,
    fetch_texts,
)
from .migrations import Schemas
from .postgres_connection import (
    CHANNEL,
    FAILURES,
    SET_UP_SESSION,
    Dialect,
    PooledSession,
    PostgresConnection,
    channel_of,
    keep_session,
    sorting_errors,
)
from .postgres_url import MALFORMED, PostgresUrl, read_url
from .scrubbing_postgres import LEFT_OVER
from .steps import POSTGRES_ADVANCE, Step

log = logging.getLogger(__name__)

POOL_SIZE = 8
TIMEOUT_S = 5.0
QUERY_TIMEOUT_S = 120.0
HEAL_INTERVAL_S = 5.0
PING_INTERVAL_S = 1.0
RECONNECT_S = 0.25
# However busy the site, a server looks at what was announced only this often.
BETWEEN_NEWS_S = 0.1
WORDS_PER_PAYLOAD = 80  # A payload holds 8,000 bytes.
MIGRATION_LOCK = int.from_bytes(b"Soli")


class PostgresDatabase(Dialect):
    is_networked = True

    def __init__(self, url: PostgresUrl) -> None:
        self.description = url.description
        self.server = secrets.token_hex(8)
        self._url = url
        self._dsns = list(url.dsns)
        self._connect_timeout_s = url.connect_timeout_s or TIMEOUT_S
        self._pool = self._new_pool(POOL_SIZE, QUERY_TIMEOUT_S)
        # Moves have a connection of their own, so that no other request can starve them.
        self._moves_pool = self._new_pool(1, TIMEOUT_S)
        self._pooled: list[Any] = []
        self._listening = False
        self._heard: list[str] = []
        self._may_have_missed = True
        self._clock_offset_ms = float("-inf")

    def _new_pool(self, size: int, timeout_s: float) -> Any:
        return asyncpg.create_pool(
            connect=self._connect,
            min_size=0,
            max_size=size,
            command_timeout=timeout_s,
            connection_class=PooledSession,
            init=self._set_up_session,
            reset=keep_session,
        )

    async def _connect(self, *_: object, **options: Any) -> Any:
        """Each host has its own timeout, as in libpq. The one that last answered is tried first."""
        options |= {"timeout": self._connect_timeout_s, "ssl": self._url.tls}
        *others, last = self._dsns
        for dsn in others:
            try:
                return await asyncpg.connect(dsn, **options)
            except asyncpg.InvalidAuthorizationSpecificationError:
                raise
            except FAILURES:
                self._dsns.remove(dsn)
                self._dsns.append(dsn)
        return await asyncpg.connect(last, **options)

    async def _set_up_session(self, raw: Any) -> None:
        self._pooled = [raw, *(other for other in self._pooled if not other.is_closed())]
        await raw.execute(SET_UP_SESSION)

    @classmethod
    async def open(cls, url: str, schemas: Schemas, *, create: bool) -> Self:
        self = cls(read_url(url))
        await self._pool
        await self._moves_pool
        try:
            try:
                await self._migrate(schemas, create)
                await self._read_clock(self)
            except (Unavailable, StatementRefused) as error:
                raise CannotOpen(f"Cannot open {self.description}: {error}.") from None
            except (ValueError, OverflowError, IndexError):
                # Not in the driver's words, which quote the part that it could not read.
                raise CannotOpen(MALFORMED) from None
        except BaseException:
            await self.close()
            raise
        return self

    async def _migrate(self, schemas: Schemas, create: bool) -> None:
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
            mark = await fetch_count(tx, "SELECT version FROM soliracer_schema")
            before = await migrations.applied(tx, tables, mark, self.description)
            if migrations.pending(before, schemas, self.description):
                # A scrub that was broken off has a twin which would no longer fit its table.
                for statement in await fetch_texts(tx, LEFT_OVER):
                    await tx.execute(statement)
            types = {"serial": "BIGSERIAL PRIMARY KEY", "bytes": "BYTEA"}
            migrated = await migrations.migrate(tx, before, schemas, self.description, **types)
            if migrated:
                await tx.execute("UPDATE soliracer_schema SET version = $1", migrations.MARK)
        if migrated:
            log.info("Migrated %s", self.description)

    @asynccontextmanager
    async def _connection(self, pool: Any) -> AsyncIterator[PostgresConnection]:
        with sorting_errors():
            raw = await pool.acquire(
                timeout=max(TIMEOUT_S, self._connect_timeout_s * len(self._dsns))
            )
        try:
            with sorting_errors():
                await raw.drop_old_plans()
            yield PostgresConnection(raw)
        finally:
            with sorting_errors():
                await pool.release(raw)

    def now(self) -> int:
        return int(time.monotonic() * 1000 + self._clock_offset_ms)

    async def _read_clock(self, reader: Reader) -> None:
        sql = "SELECT extract(epoch FROM clock_timestamp())::float8 * 1000"
        asked = time.monotonic() * 1000
        [(theirs,)] = await reader.fetch(tuple[float], sql)
        answered = time.monotonic() * 1000
        # The true offset lies between these bounds; a slow answer only widens them.
        lowest, highest = theirs - answered, theirs - asked
        self._clock_offset_ms = min(max(self._clock_offset_ms, lowest), highest)

    async def fetch(self, row: type[R], sql: str, *args: object) -> list[R]:
        async with self._connection(self._pool) as connection:
            return await connection.fetch(row, sql, *args)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[PostgresConnection]:
        async with self._connection(self._pool) as tx:
            try:
                await tx.execute("BEGIN")
                yield tx
                await tx.execute("COMMIT")
            except BaseException:
                with suppress(Unavailable):
                    await tx.execute("ROLLBACK")
                raise
        for callback in tx.after_commit:
            callback()

    async def advance(self, steps: Sequence[Step]) -> Collection[int]:
        if not steps:
            return ()
        by_column = zip(*map(astuple, steps), strict=True)
        async with self._connection(self._moves_pool) as connection:
            [(taken,)] = await connection.fetch(
                tuple[list[int] | None], POSTGRES_ADVANCE, *by_column
            )
        return set(range(len(steps))).difference(taken or ())

    async def exchange_gossip(self, gossip: Mapping[str, Sequence[str]]) -> Collection[str] | None:
        if letters := [
            (channel_of(server), " ".join(words[start : start + WORDS_PER_PAYLOAD]))
            for server, words in gossip.items()
            for start in range(0, len(words), WORDS_PER_PAYLOAD)
        ]:
            sql = "SELECT pg_notify(a, b) FROM unnest($1::text[], $2::text[]) letter (a, b)"
            await self.fetch(tuple[None], sql, *zip(*letters, strict=True))
        heard, self._heard = self._heard, []
        may_have_missed, self._may_have_missed = self._may_have_missed, False
        return None if may_have_missed else heard

    async def listen(self, on_news: Callable[[], None]) -> None:
        while True:
            try:
                await self._listen_until_cut_off(on_news)
            except (*FAILURES, Unavailable, StatementRefused) as error:
                if self._listening:
                    log.warning("News from other servers has stopped: %s", cause_of(error))
                if self._listening and isinstance(error.__context__, TimeoutError):
                    # A database that vanishes closes nothing, and queries would wait minutes.
                    for raw in self._pooled:
                        raw.terminate()
                self._listening = False
            self._may_have_missed = True
            on_news()
            await asyncio.sleep(RECONNECT_S)

    async def _listen_until_cut_off(self, on_news: Callable[[], None]) -> None:
        announced = asyncio.Event()

        async def pass_on_news() -> None:
            while await announced.wait():
                announced.clear()
                on_news()
                await asyncio.sleep(BETWEEN_NEWS_S)

        def hear(_connection: object, _pid: int, _channel: str, words: object) -> None:
            self._heard += str(words).split()

        raw = await self._connect(command_timeout=TIMEOUT_S)
        passing_on = asyncio.create_task(pass_on_news())
        try:
            await raw.execute(SET_UP_SESSION)
            await raw.add_listener(CHANNEL, lambda *_: announced.set())
            await raw.add_listener(channel_of(self.server), hear)
            self._listening = True
            while True:
                # Everything is read again now and then, in case a server died before it could tell.
                self._may_have_missed = True
                announced.set()
                for _ in range(round(HEAL_INTERVAL_S / PING_INTERVAL_S)):
                    await asyncio.sleep(PING_INTERVAL_S)
                    await self._read_clock(PostgresConnection(raw))
        finally:
            passing_on.cancel()
            raw.terminate()

    async def tables_with(self, column: str) -> list[str]:
        sql = """SELECT table_name FROM information_schema.columns
            WHERE table_schema = current_schema() AND column_name = $1
                AND NOT starts_with(table_name, $2) ORDER BY table_name"""
        return await fetch_texts(self, sql, column, SCRATCH)

    async def columns_of(self, table: str) -> list[str]:
        sql = """SELECT column_name FROM information_schema.columns
            WHERE table_schema = current_schema() AND table_name = $1 ORDER BY ordinal_position"""
        return await fetch_texts(self, sql, table)

    async def close(self) -> None:
        for pool in (self._pool, self._moves_pool):
            with suppress(*FAILURES):
                async with asyncio.timeout(TIMEOUT_S):
                    await pool.close()

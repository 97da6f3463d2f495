"""One connection to PostgreSQL, and what its errors mean."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import asyncpg

from soliracer_client.errors import cause_of

from .database import R, StatementRefused, Unavailable, as_rows

# The classes of SQLSTATE that tell of the connection, the login, a lock or the machine.
_OUTAGES = ("08", "25006", "25P03", "28", "3D", "40", "53", "55", "57", "58", "XX")
CHANNEL = "soliracer"
SET_UP_SESSION = """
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


FAILURES = (
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    OSError,
    TimeoutError,
)


class PooledSession(asyncpg.Connection):
    _planned_at = 0.0

    async def drop_old_plans(self) -> None:
        """PostgreSQL keeps a plan however its tables grow, until they are next analysed."""
        if time.monotonic() - self._planned_at > PLAN_LIFE_S:
            self._planned_at = time.monotonic()
            await self.execute("DISCARD PLANS")


def channel_of(server: str) -> str:
    return f"{CHANNEL}_{server}"


async def keep_session(raw: Any) -> None:
    """The pool's own reset would undo `SET_UP_SESSION`, and cost a round trip."""


PLAN_LIFE_S = 2.0


@contextmanager
def sorting_errors(is_connected: Callable[[], bool] = lambda: False) -> Iterator[None]:
    try:
        yield
    except asyncpg.PostgresError as error:
        if str(error.sqlstate).startswith(_OUTAGES):
            raise Unavailable(cause_of(error)) from None
        # The message of a data error quotes the value.
        cause = "" if isinstance(error, asyncpg.DataError) else f": {cause_of(error)}"
        raise StatementRefused(f"{type(error).__name__} ({error.sqlstate}){cause}") from None
    except FAILURES as error:
        # The driver has one error for a closed connection and for a wrong number of values.
        if isinstance(error, asyncpg.InterfaceError) and is_connected():
            raise StatementRefused(cause_of(error)) from None
        raise Unavailable(cause_of(error)) from None


class Dialect:
    for_update = "FOR UPDATE"
    joined = "string_agg"

    def one_of(self, values: str) -> str:
        return f"= ANY({values})"


class PostgresConnection(Dialect):
    def __init__(self, raw: Any) -> None:
        self.raw = raw
        self.after_commit: list[Callable[[], None]] = []

    def _is_connected(self) -> bool:
        with suppress(asyncpg.InterfaceError):  # The pool has taken a broken one back.
            return not self.raw.is_closed()
        return False

    async def fetch(self, row: type[R], sql: str, *args: object) -> list[R]:
        with sorting_errors(self._is_connected):
            records = await self.raw.fetch(sql, *args)
        return await as_rows(row, records)

    async def execute(self, sql: str, *args: object) -> int:
        with sorting_errors(self._is_connected):
            count = (await self.raw.execute(sql, *args)).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with sorting_errors(self._is_connected):
            await self.raw.executemany(sql, rows)

    async def announce(self) -> None:
        await self.execute(f"NOTIFY {CHANNEL}")

    async def gossip(self, servers: Sequence[str], word: str) -> None:
        sql = "SELECT pg_notify(channel, $2) FROM unnest($1::text[]) channel"
        await self.execute(sql, [*map(channel_of, servers)], word)

    async def copy_in(
        self, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]
    ) -> None:
        with sorting_errors(self._is_connected):
            await self.raw.copy_records_to_table(table, columns=columns, records=rows)

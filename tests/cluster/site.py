"""Two server processes on one PostgreSQL database whose clock the test sets."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from soliracer_engine import read_record, verify_record
from tests.cluster.relay import Relay
from tests.support.process import ServerProcess
from tests.support.vectors import WINS
from tests.support.wire import http_get

SEED, WIN = WINS["klondike"]["seed"], WINS["klondike"]["moves"]
NOON = "2031-05-04 12:00Z"

# With pg_catalog last on the path, this function takes the place of the built-in clock.
_OWN_CLOCK = f"""
    CREATE SCHEMA test;
    CREATE TABLE test.clock AS SELECT '{NOON}'::timestamptz - now() AS ahead;
    CREATE FUNCTION public.clock_timestamp() RETURNS timestamptz LANGUAGE sql
        AS 'SELECT pg_catalog.clock_timestamp() + ahead FROM test.clock';
    ALTER DATABASE {{name}} SET search_path = public, pg_catalog
"""


def database_at_noon(postgres):
    url = postgres.new_database()
    postgres.sql(url, _OWN_CLOCK.format(name=url.rpartition("/")[2]))
    return url


@contextmanager
def started_together(*servers):
    with ExitStack() as stack:
        with ThreadPoolExecutor() as threads:
            list(threads.map(stack.enter_context, servers))
        yield servers


class Cluster:
    """`east` reaches the database directly, and `west` through `relay`."""

    def __init__(self, postgres, relay):
        self.postgres, self.relay = postgres, relay
        self.db = database_at_noon(postgres)
        self.east = ServerProcess(self.db, "--no-rate-limits")
        self.west = ServerProcess(relay.url_for(self.db), "--no-rate-limits")

    async def sql(self, statement):
        return await asyncio.to_thread(self.postgres.sql, self.db, statement)

    async def skip(self, seconds):
        await self.sql(f"UPDATE test.clock SET ahead = ahead + interval '{seconds} s'")

    async def now(self):
        return int(await self.sql("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint"))


@contextmanager
def two_servers(postgres):
    with Relay(postgres) as relay:
        cluster = Cluster(postgres, relay)
        with started_together(cluster.east, cluster.west):
            yield cluster


async def lobby(host, *guests, **terms):
    """A live Klondike race that `WIN` wins."""
    terms = {"game": "klondike", "seed": SEED, "countdown_s": 0, **terms}
    code = (await host.ok("create", **terms))["race"]
    for guest in guests:
        await guest.ok("join", race=code)
    return code


async def race(host, *guests, **terms):
    code = await lobby(host, *guests, **terms)
    await host.ok("start", race=code)
    for player in (host, *guests):
        await player.event("board", race=code, seq=0)
    return code


async def sees(watcher, code, player, **fields):
    """Wait for standings in which the row of `player` has these fields."""
    wanted = {"player": player, **fields}.items()
    return await watcher.event(
        "standings",
        lambda event: any(wanted <= row.items() for row in event["standings"]),
        race=code,
    )


async def verified_rows(server, code):
    """The rows of a race's record by name, after the record has passed verification."""
    status, _, body = await http_get(f"{server.url}/api/races/{code}/record")
    assert status == 200, body
    record = read_record(body)
    assert verify_record(record).missing_players == 0
    return {row.name: row for row in record.players}

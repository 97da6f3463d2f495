"""What hundreds of tests would each make again, made once for each process."""

import asyncio
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from uuid import uuid4

from soliracer_server.app.features import SCHEMAS
from soliracer_server.db.opening import open_database
from soliracer_server.workers.worker import Worker

_WINS = defaultdict(list)


def migrate(location):
    async def open_and_close():
        await (await open_database(location, SCHEMAS)).close()

    # This thread may have an event loop, which `asyncio.run` would unset.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, open_and_close()).result()
    return location


@cache
def _postgres_template(postgres):
    return migrate(postgres.new_database()).rpartition("/")[2]


def migrated_postgres(postgres):
    name, template = f"site_{uuid4().hex}", _postgres_template(postgres)
    postgres.sql(postgres.url("postgres"), f"CREATE DATABASE {name} TEMPLATE {template}")
    return postgres.url(name)


def workers_that_share_wins():
    """For the stock: a test is given the wins that the solver found for earlier ones, each once,
    and only then does the solver run."""
    given = Counter()

    class SharingWorker(Worker):
        async def run(self, find_win, rules, cpu_s):
            found = _WINS[rules.key]
            if given[rules.key] == len(found):
                tried, win = await super().run(find_win, rules, cpu_s)
                if win is None:
                    return tried, None
                found.append((tried, win))
            given[rules.key] += 1
            return found[given[rules.key] - 1]

    return SharingWorker

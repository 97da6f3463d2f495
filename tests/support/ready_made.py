"""What hundreds of tests would each make again, made once for each process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from uuid import uuid4

from soliracer_engine import rules_for
from soliracer_server.app.features import SCHEMAS
from soliracer_server.db.opening import open_database
from soliracer_server.workers.worker import Worker
from tests.support.vectors import WINS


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


class KnownWins(Worker):
    """For the stock: a game's own rules get its known win, and only house rules the solver."""

    async def run(self, find_win, rules, cpu_s):
        if rules.key != rules_for(rules.game).key or rules.game not in WINS:
            return await super().run(find_win, rules, cpu_s)
        win = WINS[rules.game]
        return 1, (win["seed"], " ".join(win["moves"]))

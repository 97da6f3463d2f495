"""Looking at a server from outside: its metrics, its health and its records."""

import asyncio
import inspect

from prometheus_client.parser import text_string_to_metric_families

from soliracer_engine import read_record, verify_record
from tests.support.wire import WAIT_S, http_get


async def eventually(look):
    """The first true value that `look` gives."""
    async with asyncio.timeout(WAIT_S):
        while True:
            found = look()
            if found := await found if inspect.isawaitable(found) else found:
                return found
            await asyncio.sleep(0.05)


async def metric(server, name, **labels):
    _, _, body = await http_get(f"{server.url}/metrics")
    return sum(
        sample.value
        for family in text_string_to_metric_families(body.decode())
        for sample in family.samples
        if sample.name == f"soliracer_{name}" and labels.items() <= sample.labels.items()
    )


async def metric_reaches(server, name, value):
    async def is_there():
        return await metric(server, name) == value

    await eventually(is_there)


async def health_becomes(server, status):
    async def is_there():
        return (await http_get(f"{server.url}/healthz"))[0] == status

    await eventually(is_there)


async def verified_rows(server, code):
    """The rows of a race's record by player, once it has finished."""

    async def fetch():
        status, _, body = await http_get(f"{server.url}/api/races/{code}/record")
        return status == 200 and body

    record = read_record(await eventually(fetch))
    assert verify_record(record).missing_players == 0
    return {row.player: row for row in record.players}


async def next_notice(client, kind):
    async with asyncio.timeout(WAIT_S):
        async for notice in client.notices():
            if isinstance(notice, kind):
                return notice
    raise AssertionError

from soliracer_engine.verification import read_json
from soliracer_server.cups.verifying import as_cup_record, verify_cup
from tests.support.wire import http_get


async def verified_cup(server, cup):
    """A finished cup's record, and what was checked in it."""
    *_, body = await http_get(f"{server.url}/api/cups/{cup}/record")
    record = read_json(body, as_cup_record)
    return record, verify_cup(record, {})

"""A database that takes no writes for a while."""

import json
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.support.racing import MOVES, started_race
from tests.support.watching import health_becomes, verified_rows
from tests.support.wire import Wire


@contextmanager
def full_disk(process):
    """No file of the server's may grow past the present end of the write-ahead log."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can limit a running process")
    size = process.db.with_name("site.db-wal").stat().st_size
    pid = process.process.pid
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, before[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked_database(process):
    with closing(sqlite3.connect(process.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("trouble", [full_disk, locked_database])
async def test_no_board_runs_ahead_of_the_database_and_play_goes_on_afterwards(trouble, process):
    ada = await Wire.open(process.ws_url, "Ada", lean=True)
    code = await started_race(ada)
    before = await ada.play(code, MOVES[:10])
    await health_becomes(process, 200)

    with trouble(process):
        refusal = await ada.ask("move", race=code, seq=10, moves=[MOVES[10]])
        assert (refusal["code"], refusal["retry_after_ms"]) == ("unavailable", 500)
        await health_becomes(process, 503)
        phone = await Wire.open(process.ws_url, token=ada.token)
        assert (await phone.ok("join", race=code))["standings"][0]["moves"] == 10
        assert (await phone.event("board"))["view"] == before["view"]
        assert await ada.refused("move", race=code, seq=11, moves=[MOVES[11]]) == "bad_seq"
        assert await ada.refused("resign", race=code) == "unavailable"
        assert not any(json.loads(frame).get("seq") == 11 for frame in ada.frames + phone.frames)

    assert (await ada.patiently("move", race=code, seq=10, moves=[MOVES[10]]))["seq"] == 11
    await health_becomes(process, 200)
    assert (await ada.play(code, MOVES[11:], 11))["status"] == "won"
    assert (await verified_rows(process, code))[ada.player].moves == MOVES
    assert "The database is unavailable" in process.log
    assert "Traceback" not in process.log

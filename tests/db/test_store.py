"""One suite for both databases."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from soliracer_server.app.features import SCHEMAS
from soliracer_server.db.database import CannotOpen, fetch_count
from soliracer_server.db.group_commit import GroupCommit
from soliracer_server.db.migrations import Schema
from soliracer_server.db.opening import is_postgres, open_database
from soliracer_server.db.steps import MOST_STEPS, Step
from soliracer_server.players import store as players
from soliracer_server.players.store import PlayerRow
from soliracer_server.races.lifecycle import make_terms, new_race
from soliracer_server.races.store import attempts, races
from soliracer_server.races.store.edit import RaceEdit
from tests.support.store import open_store


@pytest.fixture
async def store(db):
    store = await open_store(db)
    yield store
    await store.close()


def player(name):
    return PlayerRow(id=name, name=name, bot=False, created_at=0)


async def running_race(store, *names):
    """The race's code, and the id of each attempt."""
    race = new_race(make_terms(None, None, None, "time"), 0, closes_at=10_000)
    race.seed = "any"
    async with store.transaction() as tx:
        edit = await RaceEdit.add(tx, race)
        for name in names:
            await players.add(tx, player(name))
            await edit.enter(player(name))
            await edit.begin(name, 0, 5000)
        await edit.save()
    return race.code, [(await attempts.get(store, race.code, name)).id for name in names]


def step(attempt, seq, move, status="playing"):
    return Step(attempt, seq, seq + 1, move, 10 * seq, seq, 10 * seq, seq, status)


async def moves_of(store, attempt):
    return [logged.moves for logged in await attempts.log(store, attempt)]


async def test_a_step_is_taken_only_at_its_seq_and_while_playing(store):
    code, (a, b, c) = await running_race(store, "a", "b", "c")
    batch = [step(a, 0, "d"), step(b, 1, "d", "won"), step(c, 0, "w-f", "stuck")]
    assert set(await store.advance(batch)) == {1}
    assert set(await store.advance([step(c, 1, "d"), step(a, 1, "r"), step(b, 0, "u")])) == {0}
    assert [await moves_of(store, each) for each in (a, b, c)] == [["d", "r"], ["u"], ["w-f"]]
    rows = [await attempts.get(store, code, name) for name in "abc"]
    assert [(row.seq, row.status) for row in rows] == [(2, "playing"), (1, "playing"), (1, "stuck")]
    assert await fetch_count(store, "SELECT count(*) FROM steps") == 4


@pytest.mark.slow
@pytest.mark.parametrize("count", [1, 3, MOST_STEPS, 2 * MOST_STEPS + 5])
async def test_any_number_of_steps_at_once_each_get_their_own_outcome(store, count):
    _, (a,) = await running_race(store, "a")
    commits = GroupCommit(store, lambda moves, seconds: None)
    steps = [step(a, 0 if number == count else 7, "d") for number in range(1, count + 1)]
    outcomes = await asyncio.gather(*map(commits.submit, steps))
    assert outcomes == [False] * (count - 1) + [True]
    assert await moves_of(store, a) == ["d"]


async def test_of_two_steps_for_one_seq_exactly_one_is_taken(store, db):
    _, (a,) = await running_race(store, "a")
    rivals = [step(a, 0, "d"), step(a, 0, "r")]
    [refused] = await store.advance(rivals)
    assert await moves_of(store, a) == [rivals[1 - refused].moves]

    other = await open_store(db)
    try:
        for seq in range(1, 20):
            refusals = await asyncio.gather(
                store.advance([step(a, seq, "d")]), other.advance([step(a, seq, "r")])
            )
            assert sorted(map(len, refusals)) == [0, 1]
            assert (await moves_of(store, a))[seq:] == ["r" if refusals[0] else "d"]
    finally:
        await other.close()


async def test_a_step_waits_for_a_time_out_under_way_and_is_then_refused(store):
    code, (a,) = await running_race(store, "a")
    async with store.transaction() as tx:
        edit = await RaceEdit.lock(tx, code)
        await edit.time_out(5000, 10)
        in_flight = asyncio.create_task(store.advance([step(a, 0, "d")]))
        await asyncio.sleep(0.05)
    assert set(await in_flight) == {0}
    assert await moves_of(store, a) == []


async def test_a_failed_or_cancelled_transaction_leaves_nothing(store):
    async def add_and_hang():
        async with store.transaction() as tx:
            await players.add(tx, player("a"))
            await asyncio.Event().wait()

    with pytest.raises(TimeoutError):
        await asyncio.wait_for(add_and_hang(), 0.1)
    with pytest.raises(KeyError):
        async with store.transaction() as tx:
            assert await players.add(tx, player("a"))
            raise KeyError
    assert await players.get(store, "a") is None


async def test_an_edit_is_found_by_its_revision(store, monkeypatch):
    monkeypatch.setattr(attempts, "CHUNK", 2)
    code, _ = await running_race(store, *"abcde")
    async with store.transaction() as tx:
        edit = await RaceEdit.lock(tx, code)
        await edit.resign("b")
        await edit.save()

    async def changed(revision):
        return [
            a.player async for rows in attempts.changed_since(store, code, revision) for a in rows
        ]

    assert await races.revisions(store, [code]) == {code: 2}
    assert [await changed(revision) for revision in (0, 1, 2)] == [list("acdeb"), ["b"], []]


async def test_text_stays_text(store):
    name = '\'); DROP TABLE players; -- $1 \\ "🂡"'
    async with store.transaction() as tx:
        await players.add(tx, player(name))
    assert (await players.get(store, name)).name == name


async def test_a_migration_keeps_the_data_and_an_older_server_refuses_the_result(db):
    store = await open_store(db)
    code, _ = await running_race(store, "a")
    await store.close()
    addition = "ALTER TABLE players ADD COLUMN age INTEGER NOT NULL DEFAULT 7"

    def with_migration(*statements):
        return SCHEMAS | {"players": Schema([*SCHEMAS["players"].migrations, statements])}

    with pytest.raises(CannotOpen):
        await open_store(db, with_migration(addition, "not SQL"))
    store = await open_store(db, with_migration(addition))
    assert await fetch_count(store, "SELECT age FROM players") == 7
    assert (await races.get(store, code)).player_count == 1
    await store.close()

    before = None if is_postgres(db) else db.read_bytes()
    with pytest.raises(CannotOpen, match="newer Soliracer"):
        await open_store(db)
    assert before is None or db.read_bytes() == before


@pytest.mark.parametrize("content", [b"x", b"a shopping list\n" * 100, None])
async def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path, content):
    path = tmp_path / "other.db"
    if content is None:
        with closing(sqlite3.connect(path)) as other:
            other.execute("CREATE TABLE recipes (name)")
    else:
        path.write_bytes(content)
    before = path.read_bytes(), path.stat().st_mode
    with pytest.raises(CannotOpen, match="is not a Soliracer database"):
        await open_store(path)
    assert (path.read_bytes(), path.stat().st_mode) == before
    assert list(tmp_path.iterdir()) == [path]


async def test_sqlite_syncs_every_commit(tmp_path):
    store = await open_store(tmp_path / "new folder" / "site #1?.db")
    async with store.transaction() as tx:
        assert await fetch_count(tx, "SELECT synchronous FROM pragma_synchronous") == 2
        assert await fetch_count(tx, "PRAGMA fullfsync") == 1
    await store.close()


async def test_only_the_server_checkpoints_sqlite_unasked(tmp_path):
    for create in (True, False):
        store = await open_database(tmp_path / "site.db", SCHEMAS, create=create)
        async with store.transaction() as tx:
            assert bool(await fetch_count(tx, "PRAGMA wal_autocheckpoint")) == create
        await store.close()

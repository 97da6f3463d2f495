"""Values and errors mean the same on both databases."""

import asyncio

import pytest

from soliracer_server.app.features import SCHEMAS
from soliracer_server.db.database import StatementRefused, fetch_texts
from soliracer_server.db.migrations import Schema
from soliracer_server.db.postgres_url import read_url
from soliracer_server.db.shared_transactions import SharedTransactions
from soliracer_server.players import moderating
from soliracer_server.players import store as players
from tests.support.store import open_store
from tests.support.watching import metric
from tests.support.wire import Wire

NOTES = "CREATE TABLE notes (id {serial}, player TEXT, blob {bytes}, real DOUBLE PRECISION)"


@pytest.fixture
async def store(db):
    store = await open_store(db, SCHEMAS | {"notes": Schema([[NOTES]])})
    yield store
    await store.close()


async def test_blobs_floats_and_returning_come_back_exactly(store):
    values = "FOR UPDATE = ANY($1)", bytes(range(256)), 0.1 + 0.2
    sql = "INSERT INTO notes (player, blob, real) VALUES ($1, $2, $3) RETURNING *"
    async with store.transaction() as tx:
        assert await tx.fetch(tuple[int, str, bytes, float], sql, *values) == [(1, *values)]
    assert await fetch_texts(store, "SELECT ' FOR UPDATE = ANY($1)'") == [" FOR UPDATE = ANY($1)"]
    with pytest.raises(StatementRefused):
        await fetch_texts(store, "SELECT nothing FROM notes")


async def test_a_block_that_fails_undoes_itself_alone_in_a_shared_commit(store):
    shared, told = SharedTransactions(store), []

    async def add(name):
        async with shared.transaction("notes") as tx:
            await tx.execute("INSERT INTO notes (player) VALUES ($1)", name)
            tx.after_commit.append(lambda: told.append(name))
            if name.isupper():
                await tx.execute("not SQL")

    outcomes = await asyncio.gather(*map(add, "AbCdE"), return_exceptions=True)
    assert [outcome is None for outcome in outcomes] == [False, True, False, True, False]
    assert await fetch_texts(store, "SELECT player FROM notes ORDER BY id") == told == ["b", "d"]


async def test_a_mistake_in_our_sql_is_a_fault_and_no_outage(server, monkeypatch, caplog):
    monkeypatch.setattr(players, "_SELECT", "SELECT nothing FROM players")
    visitor = await Wire.open(server.ws_url)
    assert "has logged why" in (await visitor.ask("hello", protocol=1, token="x"))["message"]
    assert await metric(server, "faults_total") == 1
    assert "unavailable" not in caplog.text


async def test_an_erase_clears_a_table_that_it_was_never_told_of(club):
    ada, bo = await club.players("Ada", "Bo")
    db = club.server.site.db
    async with db.transaction() as tx:
        await tx.execute("CREATE TABLE notes (player TEXT)")
        await tx.execute_many("INSERT INTO notes VALUES ($1)", [[ada.player], [bo.player]])
    await moderating.erase(club.server.site, ada.player)
    assert await fetch_texts(db, "SELECT player FROM notes") == [bo.player]


async def test_a_url_may_have_the_settings_that_psql_reads_itself(postgres):
    url = f"{postgres.new_database()}?connect_timeout=10&keepalives_idle=30&sslmode=disable"
    assert read_url(url).connect_timeout_s == 10
    await (await open_store(url)).close()

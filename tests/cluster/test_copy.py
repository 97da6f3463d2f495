"""soliracer copy"""

import shutil
import sqlite3
from contextlib import closing

import asyncpg
import pytest

from soliracer_server.app.features import SCHEMAS
from soliracer_server.db import copy
from soliracer_server.db.copy import CannotCopy, copy_site
from soliracer_server.db.postgres_connection import PostgresConnection
from tests.cluster.site import WIN, verified_rows
from tests.support.club import Club
from tests.support.postgres import PASSWORD
from tests.support.programs import SOLIRACER, run
from tests.support.store import open_store

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
NOT_COPIED = {"migrations", "soliracer_schema"}.union(
    *(each.transient for each in SCHEMAS.values())
)


@pytest.fixture
async def old(tmp_path):
    """A stopped SQLite site with a row in every table, a finished race and one under way."""
    club = Club(tmp_path / "my site #1.db")
    await club.start()
    try:
        await club.stock_known_deals()
        club.ann, bob = await club.players("Ann", "Бob 🂡")
        await club.ann.ok("create_league", name="Office", game="klondike")
        club.finished = await club.race(club.ann, bob)
        await club.ann.play(club.finished, WIN)
        await bob.ok("resign", race=club.finished)
        club.unfinished = await club.race(club.ann)
        await club.ann.play(club.unfinished, WIN[:30])
        club.finished_record = await club.record(club.finished)
    finally:
        await club.stop()
    fill_empty_tables(club.db)
    return club


def data_tables(file):
    tables = file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return [table for (table,) in tables if table not in NOT_COPIED]


def fill_empty_tables(path):
    """So that a new feature's tables are tried without a word here."""
    samples = {"TEXT": "é", "BLOB": b"\x00\xff", "DOUBLE PRECISION": 0.1 + 0.2}
    with closing(sqlite3.connect(path)) as file, file:
        for table in data_tables(file):
            if not file.execute(f"SELECT 1 FROM {table}").fetchall():
                kinds = file.execute("SELECT type FROM pragma_table_info(?)", (table,))
                row = [samples.get(kind, 1) for (kind,) in kinds]
                file.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def rows_in_file(path):
    with closing(sqlite3.connect(path)) as file:
        return {table: set(file.execute(f"SELECT * FROM {table}")) for table in data_tables(file)}


async def rows_in(url):
    connection = await asyncpg.connect(url)
    try:
        return {
            table: set(map(tuple, await connection.fetch(f"SELECT * FROM {table}")))
            for (table,) in await connection.fetch(TABLES)
            if table not in NOT_COPIED
        }
    finally:
        await connection.close()


def write(path, sql):
    with closing(sqlite3.connect(path)) as file:
        file.executescript(sql)


async def test_a_copied_site_is_whole_and_play_goes_on(old, postgres):
    url, before = postgres.new_database(), rows_in_file(old.db)
    status, out, err = await run(SOLIRACER, "copy", old.db, url)
    assert (status, err) == (0, "")
    assert f"steps: {len(WIN) + 30}" in out
    assert PASSWORD not in out
    assert all(before.values())
    assert await rows_in(url) == before == rows_in_file(old.db)

    new = Club(url)
    await new.start()
    try:
        assert await new.record(old.finished) == old.finished_record
        ann = await new.again(old.ann)
        await ann.ok("join", race=old.unfinished)
        await ann.event("board", race=old.unfinished, seq=30)
        await ann.play(old.unfinished, WIN[30:], seq=30)
        await new.race(ann)
        await new.stock_known_deals()
        for code in (old.finished, old.unfinished):
            assert (await verified_rows(new.server, code))["Ann"].moves == WIN
    finally:
        await new.stop()


async def test_the_copy_is_one_snapshot_read_in_batches(old, postgres, monkeypatch):
    url, before, batches = postgres.new_database(), rows_in_file(old.db), []
    copy_in = PostgresConnection.copy_in

    async def while_the_file_changes(self, table, columns, rows):
        batches.append(len(rows))
        write(old.db, "UPDATE steps SET score = score + 1; DELETE FROM deals")
        await copy_in(self, table, columns, rows)

    monkeypatch.setattr(PostgresConnection, "copy_in", while_the_file_changes)
    monkeypatch.setattr(copy, "ROWS_PER_BATCH", 50)
    assert (await copy_site(str(old.db), url, SCHEMAS)).source_changed
    assert await rows_in(url) == before
    assert max(batches) == 50


@pytest.mark.parametrize("damage", ["score = 'many'", "score = 1e12", "moves = char(0)"])
async def test_a_copy_that_fails_leaves_nothing_and_can_be_run_again(
    old, postgres, tmp_path, damage
):
    url, damaged = postgres.new_database(), shutil.copy(old.db, tmp_path / "damaged.db")
    write(damaged, f"UPDATE steps SET {damage} WHERE id = 100")
    with pytest.raises(CannotCopy, match="Nothing was copied"):
        await copy_site(str(damaged), url, SCHEMAS)
    assert not any((await rows_in(url)).values())
    await copy_site(str(old.db), url, SCHEMAS)
    assert await rows_in(url) == rows_in_file(old.db)


async def test_a_target_that_holds_anything_is_left_as_it_is(old, postgres):
    used, started_once = postgres.new_database(), postgres.new_database()
    await copy_site(str(old.db), used, SCHEMAS)
    club = Club(started_once)
    await club.start()
    await club.stock_known_deals()
    await club.stop()
    for url, advice in ((used, "already has players"), (started_once, "drop the database")):
        before = await rows_in(url)
        with pytest.raises(CannotCopy, match=advice):
            await copy_site(str(old.db), url, SCHEMAS)
        assert await rows_in(url) == before


async def test_a_site_that_nobody_has_played_on_is_copied(postgres, tmp_path):
    await (await open_store(tmp_path / "site.db")).close()
    copied = await copy_site(str(tmp_path / "site.db"), postgres.new_database(), SCHEMAS)
    assert (set(copied.rows.values()), copied.source_changed) == ({0}, False)


async def test_wrong_arguments_get_one_line(postgres, tmp_path):
    url, missing = postgres.new_database(), tmp_path / "missing.db"
    for arguments, cause in (((url, missing), "file first"), ((missing, url), "no database at")):
        status, out, err = await run(SOLIRACER, "copy", *arguments)
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert cause in err
        assert PASSWORD not in err
    assert not missing.exists()

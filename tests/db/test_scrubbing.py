"""A table is written afresh while others go on changing it."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from soliracer_server.app.features import SCHEMAS
from soliracer_server.db import scrubbing, scrubbing_postgres
from soliracer_server.db.database import Unavailable, fetch_texts
from tests.support.store import open_store
from tests.support.watching import eventually

NOTES = """PRAGMA journal_mode = WAL;
    CREATE TABLE notes (id INTEGER PRIMARY KEY, text TEXT UNIQUE, size INTEGER);
    CREATE INDEX notes_by_size ON notes (size)"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(scrubbing, "ROWS_AT_ONCE", 50)
    with closing(sqlite3.connect(path := tmp_path / "site.db")) as file, file:
        file.executescript(f"{NOTES}; PRAGMA secure_delete = OFF")
        file.executemany(
            "INSERT INTO notes VALUES (?, ?, 0)", ((n, f"note {n}") for n in range(300))
        )
        file.execute("INSERT INTO notes (text) VALUES (?)", ("a secret " * 2000,))
        file.execute("DELETE FROM notes WHERE id >= 299")
    return path


def between_writes(monkeypatch, action):
    steps = iter(range(1000))
    monkeypatch.setattr(scrubbing, "_let_others_write", lambda _: action(next(steps)))


def contents(file):
    names = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
    return dict(file.execute("SELECT id, text FROM notes")), names


def test_changes_made_meanwhile_are_kept_and_old_text_is_gone(path, monkeypatch):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        notes, names = contents(other)

        def change(step):
            changed, removed = step * 37 % 140, 140 + step * 7 % 140
            other.execute("UPDATE notes SET text = ? WHERE id = ?", (f"new {step}", changed))
            other.execute("DELETE FROM notes WHERE id = ?", (removed,))
            other.execute("INSERT INTO notes VALUES (?, ?, 0)", (1000 + step, f"added {step}"))
            notes.update({changed: f"new {step}", 1000 + step: f"added {step}"})
            notes.pop(removed, None)

        between_writes(monkeypatch, change)
        for _ in range(2):
            scrubbing._scrub_file(path, ["notes"])
        assert contents(other) == (notes, names)
        assert other.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert b"a secret" not in path.read_bytes()


def test_a_scrub_that_another_overtakes_loses_no_row_and_leaves_nothing(path, monkeypatch):
    with closing(sqlite3.connect(path)) as other:
        before = contents(other)
        between_writes(
            monkeypatch, lambda step: step == 5 and scrubbing._scrub_file(path, ["notes"])
        )
        with pytest.raises(Unavailable, match="another erase"):
            scrubbing._scrub_file(path, ["notes"])
        assert contents(other) == before


PG_NOTES = """CREATE TABLE notes (id BIGSERIAL PRIMARY KEY, text TEXT UNIQUE);
    CREATE INDEX notes_by_length ON notes (length(text));
    GRANT SELECT ON notes TO PUBLIC;
    INSERT INTO notes (text) SELECT 'note ' || n FROM generate_series(1, 600) n;
    INSERT INTO notes (text) VALUES ('a secret');
    DELETE FROM notes WHERE id > 600"""
PG_PARTS = """SELECT concat(relname, relacl) FROM pg_class
    WHERE relnamespace = current_schema()::regnamespace ORDER BY 1"""


@pytest.fixture
async def site_db(postgres, monkeypatch):
    monkeypatch.setattr(scrubbing_postgres, "PAGES_AT_ONCE", 1)
    db = await open_store(url := postgres.new_database())
    postgres.sql(url, PG_NOTES)
    yield db
    await db.close()


def after_each_write(monkeypatch, action):
    write, steps = scrubbing_postgres._write, iter(range(1, 1000))

    async def write_and_act(*args, **options):
        await write(*args, **options)
        await action(next(steps))

    monkeypatch.setattr(scrubbing_postgres, "_write", write_and_act)


async def notes_in(db):
    return dict(await db.fetch(tuple[int, str], "SELECT id, text FROM notes"))


async def test_postgres_keeps_changes_made_meanwhile_and_loses_old_text(site_db, monkeypatch):
    db, notes, parts = site_db, await notes_in(site_db), await fetch_texts(site_db, PG_PARTS)

    async def change(step):
        changed, removed = step * 137 % 300 + 1, 600 - step * 30
        async with db.transaction() as tx:
            await tx.execute("UPDATE notes SET text = $1 WHERE id = $2", f"new {step}", changed)
            await tx.execute("DELETE FROM notes WHERE id = $1", removed)
            await tx.execute("INSERT INTO notes (text) VALUES ($1)", f"added {step}")
        notes.update({changed: f"new {step}", 601 + step: f"added {step}"})
        del notes[removed]

    async def is_in_a_file(text):
        await db.fetch(tuple[()], "CHECKPOINT")
        sql = """SELECT pg_read_binary_file(pg_relation_filepath(oid)) FROM pg_class
            WHERE relname LIKE 'notes%'"""
        return any(text in file for (file,) in await db.fetch(tuple[bytes], sql))

    assert await is_in_a_file(b"a secret")
    after_each_write(monkeypatch, change)
    await scrubbing.scrub(db, ["notes"])
    assert (await notes_in(db), await fetch_texts(db, PG_PARTS)) == (notes, parts)
    assert not await is_in_a_file(b"a secret")


async def test_postgres_holds_up_nobody_behind_a_long_read(site_db):
    db, tables = site_db, [table for each in SCHEMAS.values() for table in each.scrubbed_on_erase]
    waits = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'players'::regclass"
    async with db.transaction() as long_read:
        await long_read.execute("SELECT FROM players")
        scrub = asyncio.create_task(scrubbing.scrub(db, tables))
        await eventually(lambda: db.fetch(tuple[int], waits))
        assert await fetch_texts(db, "SELECT id FROM players") == []
        assert not scrub.done()
    await scrub


async def test_postgres_loses_no_row_to_a_scrub_that_another_overtakes(site_db, monkeypatch):
    db, notes, parts = site_db, await notes_in(site_db), await fetch_texts(site_db, PG_PARTS)

    async def overtake(step):
        if step == 2:
            await scrubbing.scrub(db, ["notes"])

    after_each_write(monkeypatch, overtake)
    with pytest.raises(Unavailable, match="another erase"):
        await scrubbing.scrub(db, ["notes"])
    assert (await notes_in(db), await fetch_texts(db, PG_PARTS)) == (notes, parts)

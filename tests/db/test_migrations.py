import sqlite3

import pytest

from soliracer_server.app.features import SCHEMAS
from soliracer_server.db.database import CannotOpen, fetch_texts
from soliracer_server.db.migrations import Schema
from soliracer_server.db.opening import open_database


async def test_a_step_in_python_moves_data_once(db):
    async def shout(tx):
        [text] = await fetch_texts(tx, "SELECT text FROM notes")
        await tx.execute("UPDATE notes SET text = $1", f"{text}!")

    first = ["CREATE TABLE notes (id {serial}, text TEXT)", "INSERT INTO notes VALUES (1, '{a}')"]
    for migrations, text in (
        ([first], "{a}"),
        ([first, [shout]], "{a}!"),
        ([first, [shout]], "{a}!"),
    ):
        opened = await open_database(db, SCHEMAS | {"notes": Schema(migrations)})
        found = await fetch_texts(opened, "SELECT text FROM notes")
        await opened.close()
        assert found == [text]
    with pytest.raises(CannotOpen, match="newer Soliracer"):
        await open_database(db, SCHEMAS | {"notes": Schema([first])})


async def test_an_old_sqlite_is_refused_before_a_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CannotOpen, match=r"needs 3\.35"):
        await open_database(tmp_path / "site.db", SCHEMAS)
    assert not list(tmp_path.iterdir())

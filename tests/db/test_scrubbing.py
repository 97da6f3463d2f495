"""A table is written afresh while others go on changing it."""

import sqlite3
from contextlib import closing

import pytest

from soliracer_server.db import scrubbing
from soliracer_server.db.database import Unavailable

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

"""Backing a site up, and restoring it."""

import asyncio
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.app.test_operator import command, complaint, serving, succeeds
from tests.support.postgres import PASSWORD, find_binaries
from tests.support.programs import SOLIRACER, output_of, run
from tests.support.racing import MOVES, finished_race, started_race
from tests.support.store import open_store
from tests.support.watching import verified_rows
from tests.support.wire import Wire, get_json


@pytest.mark.slow
async def test_a_backup_taken_during_play_restores_every_move_acknowledged_before_it(tmp_path):
    live, saved, restored = tmp_path / "site.db", tmp_path / "saved.db", tmp_path / "restored.db"
    async with serving(live) as server:
        ada, bo = await Wire.open(server.ws_url, "Ada"), await Wire.open(server.ws_url, "Bo")
        over = await finished_race(ada, bo)
        record = await get_json(f"{server.url}/api/races/{over}/record")
        code = await started_race(ada)
        await ada.play(code, MOVES[:20])
        backup = asyncio.create_task(output_of(SOLIRACER, "backup", saved, "--db", live))
        for seq in range(20, len(MOVES) - 1):
            await ada.play(code, [MOVES[seq]], seq)
            await asyncio.wait([backup], timeout=0.02)
            if backup.done():
                break
        assert str(saved) in await backup

    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert [path.name for path in tmp_path.iterdir() if "site" not in path.name] == ["saved.db"]
    await succeeds("backup", "--db", saved, restored)
    async with serving(restored) as server:
        assert await get_json(f"{server.url}/api/races/{over}/record") == record
        ada = await Wire.open(server.ws_url, token=ada.token)
        await ada.ok("join", race=code)
        seq = (await ada.event("board"))["seq"]
        assert seq >= 20
        assert (await ada.play(code, MOVES[seq:], seq))["status"] == "won"
        assert (await verified_rows(server, code))[ada.player].moves == MOVES


async def test_a_restored_site_deals_no_seed_that_was_in_stock(server, tmp_path):
    async with server.site.db.transaction() as tx:
        await tx.execute("INSERT INTO deals (rules, seed, solution) VALUES ('', 'next', '')")
    await succeeds("backup", tmp_path / "saved.db", "--db", tmp_path / "site.db")
    with closing(sqlite3.connect(tmp_path / "saved.db")) as saved:
        assert saved.execute("SELECT seed FROM deals").fetchall() == []
    assert await server.site.db.fetch(tuple[str], "SELECT seed FROM deals") == [("next",)]


async def test_only_the_newest_dated_backups_are_kept(server, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    dated = [f"soliracer-2020-01-0{day}-040000Z.db" for day in (1, 2, 3, 4)]
    others = ["before-upgrade.db", f"{dated[0]}-wal"]
    for name in (*dated, *others):
        (folder / name).touch()
    assert (await command("backup", folder, "--keep", 1, "--db", tmp_path / "none.db")).status
    assert (
        await command("backup", folder / "new", "--keep", 1, "--db", tmp_path / "site.db")
    ).status
    assert len(list(folder.iterdir())) == 6
    await succeeds("backup", folder, "--keep", 2, "--db", tmp_path / "site.db")
    *left, newest = sorted(path.name for path in folder.iterdir())
    # The oldest is in use as a database.
    assert left == sorted([*others, dated[0], dated[3]])
    assert (folder / newest).stat().st_size


async def test_a_backup_into_a_folder_is_dated(server, tmp_path):
    (folder := tmp_path / "my backups?").mkdir()
    await succeeds("backup", f"{folder}/", "--db", tmp_path / "site.db")
    [written] = folder.iterdir()
    assert written.match("soliracer-????-??-??-??????Z.db")


async def test_a_backup_replaces_nothing(server, tmp_path):
    db = tmp_path / "site.db"
    (tmp_path / "notes").write_text("mine")
    (tmp_path / "old.db-wal").write_text("of another database")
    (tmp_path / "link").symlink_to(db)
    before = sorted(tmp_path.iterdir())
    for target, cause in {
        "notes": "already exists",
        "old.db": "old.db-wal already exists",
        "site.db": "the database itself",
        "site.db-journal": "the database itself",
        "link": "the database itself",
        "missing/copy.db": "no folder",
        "missing/": "no folder",
    }.items():
        assert cause in await complaint("backup", f"{tmp_path}/{target}", "--db", db)
    assert sorted(tmp_path.iterdir()) == before
    assert (tmp_path / "notes").read_text() == "mine"


async def test_a_backup_of_a_damaged_database_fails_and_leaves_no_file(tmp_path):
    db = tmp_path / "site.db"
    await (await open_store(db)).close()
    db.write_bytes(db.read_bytes()[:8192].ljust(db.stat().st_size, b"\xff"))
    message = await complaint("backup", tmp_path / "copy.db", "--db", db)
    assert "malformed" in message or "is damaged" in message
    assert all(path.name.startswith("site.db") for path in tmp_path.iterdir())


@pytest.mark.slow
async def test_a_backup_that_runs_out_of_room_leaves_no_file(tmp_path):
    db = tmp_path / "site.db"
    await (await open_store(db)).close()
    backup = (SOLIRACER, "backup", tmp_path / "copy.db", "--db", db)
    # Room for SQLite's 32 KiB index of the log, but not for the copy.
    limited = 'export PYTHONDONTWRITEBYTECODE=1; ulimit -f 80 && exec "$@"'
    result = await run("sh", "-c", limited, "sh", *backup)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert "Cannot back up" in result.err
    assert all(path.name.startswith("site.db") for path in tmp_path.iterdir())


async def test_a_backup_of_postgres_points_to_pg_dump(tmp_path):
    url = f"postgresql://me:{PASSWORD}@127.0.0.1/site"
    message = await complaint("backup", tmp_path / "copy.db", "--db", url)
    assert "pg_dump" in message
    assert PASSWORD not in message


@pytest.mark.parametrize("url", [f"me:{PASSWORD}@127.0.0.1/site", f"Password = {PASSWORD}"])
async def test_a_backup_neither_repeats_a_mistyped_url_nor_names_a_file_after_it(url, tmp_path):
    for source, target in ((url, tmp_path / "copy.db"), (tmp_path / "site.db", url)):
        message = await complaint("backup", target, "--db", source)
        assert "not a URL" in message
        assert PASSWORD not in message


async def test_a_dump_of_postgres_restores_a_site_that_plays_on(postgres):
    live, restored = postgres.new_database(), postgres.new_database()
    async with serving(live) as server:
        ada = await Wire.open(server.ws_url, "Ada")
        code = await started_race(ada)
        await ada.play(code, MOVES[:20])
        dump = postgres.folder / "site.dump"
        postgres.sql(live, "INSERT INTO deals (rules, seed, solution) VALUES ('', 'next', '')")
        flags = ("--format=custom", "--exclude-table-data=deals", f"--file={dump}")
        await output_of(find_binaries() / "pg_dump", *flags, live)
    await output_of(find_binaries() / "pg_restore", f"--dbname={restored}", dump)
    assert postgres.sql(restored, "SELECT count(*) FROM deals") == "0"
    async with serving(restored) as server:
        ada = await Wire.open(server.ws_url, token=ada.token)
        await ada.play(code, MOVES[20:30], 20)
        await ada.ok("resign", race=code)
        assert (await verified_rows(server, code))[ada.player].moves == MOVES[:30]

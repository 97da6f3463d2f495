"""What a release stored and exported still works. Add a site for each schema; change none."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import soliracer_client
import soliracer_engine
import soliracer_seeds
from soliracer_engine import read_record, verify_record
from soliracer_server.db.migrations import VERSION
from tests.support.club import Club
from tests.support.store import open_store

SITES = sorted(Path(__file__).parent.glob("site-*.sql"))
EXPORTS = {
    soliracer_engine: """GAMES IllegalMove InvalidRecord MalformedMove Options Position Record Rules
        RulesError Solution Verified View commitment deal imagine read_record rules_for solve
        verify_record""",
    soliracer_client: """BOTS Board Client ClientError Race Standings Strategy StrategyError connect
        play replies requests""",
    soliracer_seeds: "GRADES WinnableDeal unfiltered winnable",
}


def restored(dump, path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
    return path


def holds(new, old):
    """Later versions may add fields."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("dump", SITES, ids=lambda path: path.stem)
async def test_a_released_database_opens_whole(dump, tmp_path):
    then = json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))
    club = Club(restored(dump, tmp_path / "site.db"))
    club.now = then["now"]
    await club.start()
    try:
        ada = await club.connect(token=then["token"])
        race = then["board"]["race"]
        await ada.ok("join", race=race)
        assert holds(await ada.event("board"), then["board"])
        await ada.play(race, ["u"], then["board"]["seq"])
        assert holds(await ada.ok("season", league=then["season"]["league"]), then["season"])
        record = await club.record(then["record"]["race"], f"?link={then['link']}")
        assert holds(record, then["record"])
    finally:
        await club.stop()
    verify_record(read_record(json.dumps(then["record"]).encode()))


async def test_the_schema_changes_only_by_migration(tmp_path):
    assert len(SITES) == VERSION
    layouts = []
    for path in (restored(SITES[0], tmp_path / "old.db"), tmp_path / "new.db"):
        db = await open_store(path)
        layouts.append(set(await db.fetch(tuple[str | None], "SELECT sql FROM sqlite_master")))
        await db.close()
    assert layouts[0] == layouts[1]


@pytest.mark.parametrize("package", EXPORTS, ids=lambda package: package.__name__)
def test_exports_are_exactly_those_promised(package):
    assert sorted(package.__all__) == sorted(EXPORTS[package].split())

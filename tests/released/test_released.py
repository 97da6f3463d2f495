"""What a release stored and exported still works. Add a site for each schema; change none."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import soliracer_client
import soliracer_engine
import soliracer_seeds
from soliracer_client.identities import Identities
from soliracer_engine import read_record, verify_record
from soliracer_server.app.features import SCHEMAS
from soliracer_server.db.copy import copy_site
from soliracer_server.db.database import fetch_texts
from tests.support.club import Club
from tests.support.store import open_store

SITES = sorted(Path(__file__).parent.glob("site-*.sql"))
EXPORTS = {
    soliracer_engine: """GAMES IllegalMove InvalidRecord MalformedMove Options Position Record Rules
        RulesError Solution Verified View commitment deal imagine read_record rules_for solve
        verify_record""",
    soliracer_client: """BOTS Board Client ClientError Race Standings Strategy StrategyError connect
        play replies requests stay""",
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


@pytest.fixture(params=["sqlite", "postgres", "copied to postgres"])
def kind(request):
    return request.param


@pytest.fixture(params=SITES, ids=lambda path: path.stem)
async def released(request, kind, tmp_path):
    """A server on a released site, and what that release answered."""
    dump = request.param
    db = restored(dump, tmp_path / "site.db")
    if kind != "sqlite":
        postgres = request.getfixturevalue("postgres")
        file, db = db, postgres.new_database()
        if kind == "postgres":
            postgres.sql(
                db, dump.with_name(dump.name.replace("site", "postgres")).read_text("utf-8")
            )
        else:
            await copy_site(str(file), db, SCHEMAS)
    # Each site is the one before, upgraded and played on.
    then = {}
    for site in SITES[: SITES.index(dump) + 1]:
        then |= json.loads(site.with_suffix(".json").read_text(encoding="utf-8"))
    club = Club(db)
    club.now = then["now"]
    await club.start()
    yield club, then
    await club.stop()


@pytest.mark.slow
async def test_a_released_database_opens_whole_and_play_goes_on(released):
    club, then = released
    ada = await club.connect(token=then["token"])
    race = then["board"]["race"]
    await ada.ok("join", race=race)
    assert holds(await ada.event("board"), then["board"])
    await ada.play(race, ["u"], then["board"]["seq"])
    assert holds(await ada.ok("season", league=then["season"]["league"]), then["season"])
    record = await club.record(then["record"]["race"], f"?link={then['link']}")
    assert holds(record, then["record"])
    verify_record(read_record(json.dumps(then["record"]).encode()))

    if other := then.get("other"):
        bo = await club.connect(token=other["token"])
        for answer in other["answers"]:
            assert holds(await bo.ok(**answer["request"]), answer["reply"])

    club.wait(3600)
    await ada.event("race", race=race, state="finished")
    verify_record(read_record(json.dumps(await club.record(race)).encode()))
    assert (await ada.ok("rematch", race=race))["founder"] == ada.player
    assert len((await ada.ok("history"))["races"]) == 3
    assert (await ada.ok("profile"))["ratings"] == []


async def test_a_released_rating_is_dated_by_its_last_race(tmp_path):
    db = await open_store(restored(SITES[1], tmp_path / "site.db"))
    dates = await db.fetch(tuple[int], "SELECT raced_at FROM ratings")
    await db.close()
    assert dates == [(1773230417000,)] * 2


async def test_a_released_file_of_identities_still_signs_its_bot_in(tmp_path):
    club = Club(restored(SITES[0], tmp_path / "site.db"))
    await club.start()
    try:
        path = restored(SITES[0].with_name("identities-1.sql"), tmp_path / "identities.db")
        with closing(sqlite3.connect(path)) as file, file:
            file.execute("UPDATE identities SET server = ?", (club.server.url,))
            [(token,)] = file.execute("SELECT token FROM identities")
        async with Identities(path).connect(club.server.url, "Ada") as ada:
            assert ada.welcome.token == token
    finally:
        await club.stop()


async def test_the_schema_changes_only_by_migration(tmp_path):
    layouts = []
    for path in (tmp_path / "new.db", *(restored(site, tmp_path / site.stem) for site in SITES)):
        db = await open_store(path)
        definitions = await fetch_texts(db, "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
        layouts.append({"".join(definition.split()) for definition in definitions})
        await db.close()
    assert layouts == [layouts[0]] * len(layouts)


@pytest.mark.parametrize("package", EXPORTS, ids=lambda package: package.__name__)
def test_exports_are_exactly_those_promised(package):
    assert sorted(package.__all__) == sorted(EXPORTS[package].split())

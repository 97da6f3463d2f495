import sqlite3
from contextlib import closing

from soliracer_server.players import limits, moderating
from soliracer_server.players import store as players
from tests.support.club import Club
from tests.support.manual import page

HALF_S = limits.GUEST_KEPT_DAYS * 12 * 3600


async def test_only_guests_who_never_played_and_stayed_away_are_deleted(club):
    names = "Gone", "Waited", "Played", "Organiser", "Banned", "Returned", "Connected"
    _, waited, played, organiser, banned, returned, _ = wires = await club.players(*names)
    site = club.server.site
    lobby = await club.lobby(waited)
    await waited.ok("add_bot", race=lobby, level="easy")
    await played.ok("resign", race=await club.race(played))
    await organiser.ok("create_cup", name="Friday", starts_at=club.now + 600_000)
    await moderating.ban(site, banned.player)
    for wire in wires[:-1]:
        await wire.close()
    club.wait(HALF_S)
    returned = await club.again(returned)
    assert (await returned.ok("watch", race=lobby))["state"] == "finished"
    await returned.close()
    club.wait(HALF_S)
    await site.chores.run("lapsed guests")
    left = await site.db.fetch(tuple[str], "SELECT coalesce(name_before_ban, name) FROM players")
    assert {name for (name,) in left} == set(names[2:])
    refusal = await (await club.connect()).ask("hello", protocol=1, token=waited.token)
    assert refusal["reason"] == "unknown_token"


async def test_a_released_site_keeps_its_tokens_bans_and_idle_guests(tmp_path):
    with closing(sqlite3.connect(tmp_path / "site.db")) as db:
        db.executescript(page("tests/released/site-2.sql"))
        rows = [("idle", "h1", None), ("rude", "h2", 5), ("gone", None, 5), ("house", None, None)]
        db.executemany("INSERT INTO players VALUES (?1, ?1, 0, ?2, 1, ?3)", rows)
        db.commit()
    club = Club(tmp_path / "site.db")
    await club.start()
    try:
        site = club.server.site
        await site.chores.run("lapsed guests")
        assert (await players.with_token(site.db, "h1")).name == "idle"
        rude, gone, house = [await players.get(site.db, row[0]) for row in rows[1:]]
        assert (rude.banned, rude.name, rude.own_name) == (True, "Banned player", "rude")
        assert (gone.erased, gone.house, house.erased, house.house) == (True, False, False, True)
    finally:
        await club.stop()

import asyncio
import json
from contextlib import suppress

import pytest

from soliracer_server.accounts import own_data
from soliracer_server.core.codes import digest
from soliracer_server.players import erasing, limits
from soliracer_server.players.evictions import BanWatch
from tests.accounts.authenticator import Authenticator
from tests.support.club import KLONDIKE, Club
from tests.support.process import ServerProcess
from tests.support.watching import eventually
from tests.support.wire import WAIT_S, Wire


async def download(wire):
    data = {}
    for part in (await wire.ok("own_data"))["parts"]:
        rows, more = data.setdefault(part, []), True
        while more:
            page = await wire.ok("own_data", part=part, offset=len(rows))
            rows += page["rows"]
            more = page["more"]
    return data


async def test_a_player_downloads_their_own_rows_and_no_secret_and_then_leaves(club, monkeypatch):
    monkeypatch.setattr(own_data, "ROWS_AT_ONCE", 1)
    monkeypatch.setattr(own_data, "BYTES_AT_ONCE", 1)
    ada, ben = await club.players("Ada", "Ben")
    played = await club.race(ada, ben)
    await ada.play(played, KLONDIKE["moves"][:3])
    secret = await club.lobby(ben, ada, seed=None)
    await ada.ok("say", race=secret, text="Good luck")
    league = await ada.ok("create_league", name="Office")
    device = Authenticator()
    await device.add_to(ada)
    token = (await device.sign_in(ben))["token"]

    data = await download(ada)
    assert [row["name"] for row in data["players"]] == ["Ada"]
    assert sorted(row["race"] for row in data["attempts"]) == sorted([played, secret])
    moves = {row["race"]: row["moves"] for row in data["moves"]}
    assert moves == {played: KLONDIKE["moves"][:3], secret: []}
    assert [row["league"] for row in data["members"]] == [league["league"]]
    text = json.dumps(data)
    assert "Good luck" in text
    hidden = digest(ada.token), digest(token), league["invite_link"], ben.player
    assert not [each for each in (*hidden, (await club.stored(secret)).seed) if each in text]
    assert await ada.refused("own_data", part="races") == "not_found"

    assert await ben.refused("erase_me", player=ada.player) == "not_allowed"
    with suppress(ConnectionError):
        await ada.ok("erase_me", player=ada.player)
    await club.server.site.get(BanWatch).close_barred()
    await asyncio.wait_for(ada.socket.wait_closed(), WAIT_S)
    for lost in (ada.token, token):
        assert await (await club.connect()).refused("hello", protocol=1, token=lost) == "bad_token"
    assert (await device.sign_in(ben))["code"] == "not_found"
    names = {row["name"] for row in (await ben.ok("table", race=played))["standings"]}
    assert names == {"Erased player", "Ben"}
    club.wait(limits.SCRUB_S)
    await club.server.site.chores.run("erasures")
    assert await club.server.site.db.fetch(tuple[str], "SELECT erased FROM erasures") == []


@pytest.mark.slow
async def test_one_later_rewrite_clears_the_files_of_all_who_left_even_after_a_kill(tmp_path):
    db = tmp_path / "site.db"
    with ServerProcess(db) as process:
        wires = [await Wire.open(process.ws_url, name) for name in ("Firstname", "Secondname")]
        for wire in wires:
            await wire.send("erase_me", player=wire.player)
        for wire in wires:
            await asyncio.wait_for(wire.socket.wait_closed(), WAIT_S)
        process.kill()

    def traces():
        stored = b"".join(path.read_bytes() for path in tmp_path.glob("site.db*"))
        return [name for name in (b"Firstname", b"Secondname") if name in stored]

    assert traces()
    club = Club(db)
    await club.start()
    try:
        site = club.server.site
        [(due,)] = await site.db.fetch(tuple[int], "SELECT min(scrub_at) FROM erasures")
        for club.now, waiting in ((due - 1, 2), (due, 0)):
            await erasing.finish_due(site)
            assert len(await site.db.fetch(tuple[str], "SELECT erased FROM erasures")) == waiting
        assert not traces()
    finally:
        await club.stop()


@pytest.mark.parametrize("is_cut_short", [False, True])
async def test_one_who_erases_themself_and_hangs_up_leaves_races_and_ladders(club, is_cut_short):
    ada, ben = await club.players("Ada", "Ben")
    rated = await club.race(ada, ben, seed=None, rated=True)
    for wire in (ada, ben):
        await wire.ok("resign", race=rated)
    lobby, site = await club.lobby(ada, ben), club.server.site
    if is_cut_short:
        await ada.close()
        tables = await erasing.tables_to_clear(site)
        async with site.db.transaction() as tx:
            await erasing.erase_rows(site, tx, ada.player, tables)
        await site.get(BanWatch).close_barred()
    else:
        await ada.send("erase_me", player=ada.player)
        await ada.close()

    async def names_on_the_ladder():
        rows = (await ben.ok("ladder", game="klondike"))["standings"]
        return [row["name"] for row in rows] == ["Ben"]

    await ben.event("race", race=lobby, host=ben.player, player_count=1)
    await eventually(names_on_the_ladder)


async def test_every_column_that_sounds_secret_is_declared_so(server):
    site = server.site
    sounds_secret = {"seed", "solution", "hash", "token", "link", "key", "secret", "url"}
    assert {each for feature in site.features for each in feature.schema.secret_columns} >= {
        f"{table}.{column}"
        for table in ("players", *await site.db.tables_with("player"))
        for column in await site.db.columns_of(table)
        if sounds_secret & set(column.split("_"))
    }

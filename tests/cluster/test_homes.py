"""A race's players meet on one server, which then has nothing to tell the others."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from soliracer_server.core.codes import new_race_code
from soliracer_server.db.database import Unavailable
from soliracer_server.house_bots.playing import STUCK_MS, HouseBots
from soliracer_server.races.live.exchange import Exchange
from soliracer_server.races.live.rooms import Rooms
from soliracer_server.races.store import attempts
from tests.cluster.site import WIN, sees
from tests.deploy.proxies import PROXIES, proxy_for
from tests.support.club import Club
from tests.support.watching import eventually
from tests.support.wire import Wire


@pytest.fixture
async def clubs(postgres, monkeypatch):
    """Two servers that never read everything again, so that only gossip can tell them."""
    monkeypatch.setattr("soliracer_server.db.postgres.HEAL_INTERVAL_S", 3600)
    url = postgres.new_database()
    clubs = Club(url), Club(url)
    for club in clubs:
        await club.start()
    await clubs[0].server.site.presence._beat()
    yield clubs
    for club in clubs:
        await club.stop()


@pytest.mark.parametrize("name", PROXIES)
async def test_a_proxy_gives_each_race_one_server_and_another_if_that_dies(name, clubs, tmp_path):
    async def server_for(race):
        wire = await Wire.open(f"{proxy.ws_url}?race={race}", "Ada", ssl=proxy.tls)
        [found] = [
            club
            for club in clubs
            if any(peer.token == wire.token for peer in club.server.site.peers)
        ]
        await wire.close()
        return found

    async with proxy_for(name, tmp_path, *(club.server for club in clubs)) as proxy:
        homes = {}
        while len(homes) < 2:
            race = new_race_code()
            homes[await server_for(race)] = race
        for club, race in homes.items():
            assert {await server_for(race) for _ in range(6)} == {club}
        await clubs[0].stop()
        assert await server_for(homes[clubs[0]]) is clubs[1]


async def test_servers_gossip_of_a_race_only_while_both_hold_it(clubs, monkeypatch):
    home, away = clubs
    site, told = home.server.site, []
    tell = site.db.exchange_gossip

    async def eavesdrop(gossip):
        told.extend(word for words in gossip.values() for word in words)
        return await tell(gossip)

    monkeypatch.setattr(site.db, "exchange_gossip", eavesdrop)
    ada, bo = await home.players("Ada", "Bo")
    code = await home.race(ada, bo)
    await ada.play(code, WIN[:5])
    await site.get(Exchange).exchange()
    assert told == []

    # These moves come before the home knows of the other holder.
    cy = await away.connect("Cy")
    async with away.server.site.chores._entries["presence"].doing:
        await cy.ok("watch", race=code)
        await ada.play(code, WIN[5:10], seq=5)
    await sees(cy, code, ada.player, moves=10)
    await ada.play(code, WIN[10:15], seq=10)
    await sees(cy, code, ada.player, moves=15)
    await bo.ok("resign", race=code)
    await sees(cy, code, bo.player, status="resigned")

    await cy.ok("unwatch", race=code)
    await eventually(lambda: not site.get(Rooms).other_holders)


async def racing_apart(clubs):
    """Ada is at the race's home and Bo is not, and each server knows of the other."""
    home, away = clubs
    ada, bo = await home.connect("Ada"), await away.connect("Bo")
    code = await home.race(ada, bo)
    await bo.play(code, WIN[:1])
    await sees(ada, code, bo.player, moves=1)
    for club in (*clubs, *clubs, *clubs):
        for chore in ("presence", "gossip"):
            await club.server.site.chores.run(chore)
    return ada, bo, code


@pytest.mark.parametrize("way", ["gossip", "leaving"])
async def test_a_move_is_told_although_its_player_leaves_the_server_at_once(clubs, way):
    ada, bo, code = await racing_apart(clubs)
    site = clubs[1].server.site
    rooms, chores = site.get(Rooms), site.chores._entries
    async with AsyncExitStack() as stack:
        if way == "gossip":
            await stack.enter_async_context(chores["presence"].doing)
        async with chores["gossip"].doing:
            if way == "leaving":
                # As when it has yet to hear of the other holder.
                rooms.other_holders.clear()
            await bo.play(code, WIN[1:3], seq=1)
            await bo.ok("unwatch", race=code)
            await site.chores.run("standings")
            await site.chores.run("rooms")
        await sees(ada, code, bo.player, moves=3)


async def test_a_board_for_another_servers_move_outlasts_a_failed_read(clubs):
    _, bo, code = await racing_apart(clubs)
    phone = await clubs[0].again(bo)
    await phone.ok("join", race=code)
    await phone.event("board", seq=1)
    rooms = clubs[0].server.site.get(Rooms)

    async def fail_once(*_):
        del rooms.line
        raise Unavailable("for a moment")

    rooms.line = fail_once
    await bo.play(code, WIN[1:2], seq=1)
    await phone.event("board", seq=2)


async def test_a_server_that_watches_house_bots_does_not_look_at_every_start(clubs, monkeypatch):
    home, other = clubs
    read, looks = attempts.started_house_bots, []

    def count(db):
        looks.append(db)
        return read(db)

    ada = await home.connect("Ada")
    code = await home.lobby(ada)
    await ada.ok("add_bot", race=code, level="medium")
    await ada.ok("start", race=code)
    await other.server.site.chores.run("house bots")
    monkeypatch.setattr(attempts, "started_house_bots", count)
    await other.server.site.chores.run("house bots")
    assert other.server.site.db not in looks


async def test_one_server_plays_a_house_bot_until_it_stops(clubs):
    home, other = clubs
    ada = await home.connect("Ada")
    code = await home.lobby(ada)
    await ada.ok("add_bot", race=code, level="medium")
    await ada.ok("start", race=code)
    await eventually(lambda: home.server.site.get(HouseBots)._tasks)
    await other.server.site.chores.run("house bots")
    await asyncio.sleep(0)
    assert other.server.site.get(Rooms).loaded(code) is None

    await home.stop()
    other.wait(STUCK_MS / 1000)
    ada = await other.again(ada)
    await ada.ok("resign", race=code)
    rows = (await ada.event("race", state="finished"))["standings"]
    assert [row["name"] for row in rows if row["moves"]] == ["Medium Bot"]

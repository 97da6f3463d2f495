import asyncio

from soliracer_server.core import limits
from soliracer_server.db.database import Unavailable, fetch_count
from soliracer_server.quick import starting, store
from soliracer_server.quick.pairing import Seat, choose_lobby
from soliracer_server.ratings.house import nearest_levels
from tests.ratings.racing import finish
from tests.support.club import Club
from tests.support.watching import eventually


async def quick(player):
    return (await player.ok("quick", game="klondike"))["race"]


async def wait(club, seconds):
    club.wait(seconds)
    await club.server.site.chores.run(starting.STARTING)


async def countdown_of(player, code):
    return await player.event("race", lambda race: race["starts_at"], race=code)


async def test_two_strangers_race_within_seconds_and_can_go_again(club):
    ada, bob, cy = await club.players("Ada", "Bob", "Cy")
    robot = await club.connect("Robo", bot=True)
    await club.stock_known_deals(6)
    lobby = await ada.ok("quick", game="klondike")
    code = lobby["race"]
    assert (lobby["host"], lobby["rated"], lobby["show_boards_s"]) == (None, True, None)
    assert [await quick(each) for each in (bob, ada, await club.again(ada), cy)] == [code] * 4
    await cy.ok("leave", race=code)
    assert await cy.refused("join", race=code) == "not_allowed"
    assert await ada.refused("start", race=code) == "not_allowed"
    bots_lobby = await quick(robot)
    assert bots_lobby != code
    await robot.ok("leave", race=bots_lobby)

    await wait(club, 5)
    assert [row["name"] for row in (await countdown_of(ada, code))["standings"]] == ["Ada", "Bob"]
    club.wait(3)
    await bob.event("board", race=code)
    assert await quick(ada) == code
    assert (await finish(code, bob, ada))["Bob"]["rating_change"] > 0
    assert await quick(ada) not in (code, bots_lobby)
    assert (await club.stored(bots_lobby)).ended_by == "expiry"


async def test_one_who_has_gone_is_not_seated_and_the_other_gets_house_bots(club):
    ada, gone = await club.players("Ada", "Gone")
    await club.stock_known_deals()
    code = await quick(gone)
    assert await quick(ada) == code
    await gone.close()
    club.wait(limits.AWAY_S)
    await ada.event("standings", race=code, player_count=1)

    await club.restart()
    ada = await club.again(ada)
    assert await quick(ada) == code
    await wait(club, 15 - limits.AWAY_S)
    rows = (await countdown_of(ada, code))["standings"]
    assert [row.get("house_level") for row in rows] == [None, *nearest_levels("klondike", 1500)[:2]]


async def test_one_who_is_left_alone_in_the_countdown_gets_house_bots(club):
    ada, bob = await club.players("Ada", "Bob")
    await club.stock_known_deals()
    code, _ = await quick(ada), await quick(bob)
    await wait(club, 5)
    await countdown_of(bob, code)
    await bob.ok("leave", race=code)
    await ada.event("standings", race=code, player_count=3)


async def test_a_crowd_on_two_servers_is_seated_once_each(postgres):
    url = postgres.new_database()
    clubs = [Club(url), Club(url)]
    for club in clubs:
        await club.start()
    try:
        await clubs[0].stock_known_deals(5)
        firsts = [await clubs[number % 2].connect(f"P{number}") for number in range(8)]
        seconds = [await clubs[1 - n % 2].again(wire) for n, wire in enumerate(firsts)]
        codes = await asyncio.gather(*map(quick, firsts + seconds))
        assert codes[:8] == codes[8:]
        assert sorted(codes[:8].count(code) for code in set(codes)) == [2, 6]
        for club in clubs:
            club.wait(5)

        async def all_count_down():
            return all([(await clubs[0].stored(code)).starts_at for code in set(codes)])

        await eventually(all_count_down)
        assert sum([(await clubs[1].stored(code)).player_count for code in set(codes)]) == 8
    finally:
        for club in clubs:
            await club.stop()


def test_close_ratings_are_preferred_but_nobody_is_left_alone():
    strong = [Seat("STRONG", name, 1900, 0) for name in "ab"]
    weak = [Seat("WEAK", name, 1300, 0) for name in "cd"]
    chosen = [choose_lobby([strong, weak], rating, now=0) for rating in (1800, 1400, 1600)]
    assert chosen == ["STRONG", "WEAK", None]
    assert choose_lobby([strong[:1]], 1000, now=0) == "STRONG"
    # Still waiting, as when every house bot is busy.
    assert choose_lobby([strong[:1]], 1000, now=60_000) == "STRONG"


async def test_a_player_has_one_quick_race_at_a_time_whatever_the_game(club):
    ada = await club.connect("Ada")
    await club.stock_known_deals()
    other_tab = await club.again(ada)
    asked = (ada.ok("quick", game="klondike"), other_tab.ok("quick", game="golf"))
    [code] = {race["race"] for race in await asyncio.gather(*asked)}
    await wait(club, 15)
    club.wait(3)
    await ada.event("board", race=code)
    assert (await ada.ok("quick", game="yukon"))["race"] == code
    await ada.ok("resign", race=code)
    assert (await ada.ok("quick", game="yukon"))["game"] == "yukon"


async def test_twins_never_share_a_lobby_but_a_household_does(club):
    async def player(name, address, browser):
        headers = {"X-Forwarded-For": address}
        return await club.connect(name, additional_headers=headers, user_agent_header=browser)

    await club.stock_known_deals(8)
    ada = await quick(await player("Ada", "203.0.113.5", "Firefox"))
    assert await quick(await player("Twin", "203.0.113.5", "Firefox")) != ada
    triplet = await player("Triplet", "203.0.113.5", "Firefox")
    alone = await triplet.ok("quick", game="klondike")
    assert alone["player_count"] == 1
    sister = await (await player("Sister", "203.0.113.5", "Safari")).ok("quick", game="klondike")
    assert sister["player_count"] == 2
    assert not any(row.get("twin") for row in sister["standings"])


async def test_one_who_left_just_before_a_restart_is_not_dealt_in(club):
    ada, gone = await club.players("Ada", "Gone")
    await club.stock_known_deals()
    code, _ = await quick(gone), await quick(ada)
    await club.server.site.presence.store()
    await gone.close()
    await club.restart()
    ada = await club.again(ada)
    assert await quick(ada) == code
    await wait(club, 15)
    assert "Gone" not in [row["name"] for row in (await countdown_of(ada, code))["standings"]]


async def test_a_lobby_that_fails_does_not_hold_up_the_others(club, monkeypatch):
    ada, robot = await club.connect("Ada"), await club.connect("Robo", bot=True)
    await club.stock_known_deals()
    broken, sound = sorted([await quick(ada), await quick(robot)])
    review = starting._review

    async def failing(site, edit):
        if edit.race.code == broken:
            raise Unavailable("a test's")
        await review(site, edit)

    monkeypatch.setattr(starting, "_review", failing)
    club.wait(15)

    async def has_started():
        return (await club.stored(sound)).starts_at

    await eventually(has_started)
    assert (await club.stored(broken)).starts_at is None


async def test_only_the_first_to_wait_wakes_every_server_and_a_full_lobby_is_not_read(club):
    db, crowd = club.server.site.db, await club.players(*"ABCDEF")
    await club.stock_known_deals()
    [code] = {await quick(player) for player in crowd}
    wakes = "SELECT count(*) FROM notices WHERE body LIKE '%quick races%'"
    assert await fetch_count(db, wakes) == 1
    assert await store.waiting_for(db, "klondike", False) == []

    await crowd[0].ok("leave", race=code)
    await wait(club, 0)
    assert await quick(await club.connect("G")) == code

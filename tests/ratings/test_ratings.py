import pytest

from soliracer_server.players import moderating
from soliracer_server.races.editing import editing
from soliracer_server.races.ending import void_entry
from soliracer_server.ratings import store
from soliracer_server.ratings.house import RATINGS
from soliracer_server.ratings.model import Skill
from tests.ratings.racing import RATED, final_rows, finish, rated_race, rating_of
from tests.support.club import KLONDIKE, first_moves


async def ladder_of(player, **page):
    reply = await player.ok("ladder", game="klondike", **page)
    return [(row["rank"], row["name"]) for row in reply["standings"]], reply["own"]


async def test_everyone_who_saw_the_deal_counts_and_nobody_else(club):
    ada, bob, cy, dee = await club.players("Ada", "Bob", "Cy", "Dee")
    await club.stock_known_deals()
    code = await club.lobby(ada, bob, cy, dee, **RATED, countdown_s=3)
    await dee.close()
    await ada.ok("start", race=code)
    await cy.ok("leave", race=code)
    club.wait(3)
    await bob.event("board", race=code)
    await bob.ok("leave", race=code)
    await ada.play(code, first_moves(KLONDIKE, 1))
    club.wait(600)
    rows = await final_rows(ada, code)
    shown = {name: (row["rating"], row["rating_change"]) for name, row in rows.items()}
    assert shown == {"Ada": (1579, 79), "Bob": (1421, -79), "Dee": (1500, 0)}
    assert [await rating_of(ada, each) for each in (cy, dee)] == [None, None]

    await club.restart()
    ada = await club.again(ada)
    assert (await ada.ok("history"))["races"][0]["own"]["rating_change"] == 79
    assert (await ada.ok("table", race=code))["own"]["rating"] == 1579
    rating = await rating_of(ada, ada)
    assert (rating["races"], rating["provisional"]) == (1, True)
    assert [points for _, points in rating["points"]] == [1579]

    alone = await finish(await rated_race(club, ada), ada)
    assert (alone["Ada"]["rating"], alone["Ada"]["rating_change"]) == (1579, 0)
    bob = await club.again(bob)
    known_deal = await club.race(ada, bob)
    assert "rating" not in (await finish(known_deal, ada, bob))["Ada"]
    assert not (await ada.ok("rematch", race=known_deal))["rated"]
    assert await rating_of(ada, ada) == rating


@pytest.mark.slow
async def test_a_house_bot_keeps_its_rating_and_is_on_no_ladder(club):
    ada = await club.connect("Ada")
    await club.stock_known_deals()
    code = await club.lobby(ada, **RATED, time_limit_s=20)
    lobby = await ada.ok("add_bot", race=code, level="master")
    assert lobby["standings"][1]["house_level"] == "master"
    await ada.ok("start", race=code)
    await ada.ok("resign", race=code)
    rows = await final_rows(ada, code)
    master = rows["Master Bot"]
    assert (master["rating"], master["rating_change"]) == (RATINGS["klondike"]["master"], 0)
    assert master["rank"] == 1 and rows["Ada"]["rating_change"] < 0
    assert (await ladder_of(ada, division="all"))[0] == [(None, "Ada")]


async def test_a_ladder_is_paged_by_division_with_shared_ranks(club):
    people = await club.players("Ada", "Bob", "Cy", "Dee", "New")
    robot = await club.connect("Robo", bot=True)
    mus = (1700.2, 1600, 1600.4, 1400)
    skills = {each.player: Skill(mu, 60, 20, 20, 10) for each, mu in zip(people, mus, strict=False)}
    skills |= {people[4].player: Skill(1900), robot.player: Skill(1650, 60, 20, 20, 10)}
    async with club.server.site.db.transaction() as tx:
        await store.lock(tx, "klondike", {each: each == robot.player for each in skills})
        await store.save(tx, "klondike", skills, club.now)
    dee = people[3]
    whole, _ = await ladder_of(dee)
    assert [rank for rank, _ in whole] == [1, 2, 2, 4, None]
    for offset in range(6):
        page, own = await ladder_of(dee, offset=offset, limit=2)
        assert (page, own["rank"], own["rating"]) == (whole[offset : offset + 2], 4, 1400)
    await moderating.ban(club.server.site, people[0].player)
    await moderating.erase(club.server.site, people[1].player)
    assert (await ladder_of(dee, offset=1))[0] == [(2, "Dee"), (None, "New")]
    await moderating.lift_ban(club.server.site, people[0].player)
    assert (await ladder_of(dee, limit=1))[1]["rank"] == 3
    assert await ladder_of(dee, division="bots") == ([(1, "Robo")], None)
    assert (await ladder_of(robot))[0] == [(1, "Robo")]
    assert (await ladder_of(robot, division="all", limit=1))[1]["rank"] == 2
    assert await dee.refused("ladder", game="chess") == "bad_message"


async def test_a_void_a_ban_and_an_erase(club):
    site = club.server.site
    ada, bob, cy = await club.players("Ada", "Bob", "Cy")
    code = await rated_race(club, ada, bob)
    await finish(code, ada, bob)
    for void, expected in ((True, [1500, 1421]), (False, [1579, 1421])):
        for player in (ada, bob):
            await set_void(club, code, player, void)
        assert [(await rating_of(cy, each))["rating"] for each in (ada, bob)] == expected

    await moderating.ban(site, ada.player)
    assert (await ladder_of(cy))[0] == [(None, "Bob")]
    await moderating.lift_ban(site, ada.player)
    assert (await ladder_of(cy))[0] == [(None, "Ada"), (None, "Bob")]

    # The erase itself finishes this race.
    code = await rated_race(club, cy, bob)
    await cy.play(code, first_moves(KLONDIKE, 1))
    await cy.ok("resign", race=code)
    await moderating.erase(site, bob.player)
    assert (await final_rows(cy, code))["Cy"]["rating_change"] > 0
    assert await store.skills_of(site.db, bob.player) == {}
    assert await store.points(site.db, bob.player, "klondike", 1500, 10) == []
    assert await cy.refused("profile", player=bob.player) == "not_found"


async def test_a_profile_keeps_private_races_private(club):
    ada, bob, stranger = await club.players("Ada", "Bob", "Cy")
    listed = await rated_race(club, ada, bob, listed=True)
    await finish(listed, ada, bob)
    friendly = await club.race(ada, bob)
    await finish(friendly, bob, ada)
    await club.stock_known_deals()
    league = (await ada.ok("create_league", name="Office", game="klondike"))["league"]
    daily = (await ada.ok("daily", league=league))["race"]
    await ada.ok("start", race=daily)
    await ada.play(daily, first_moves(KLONDIKE, 5))
    club.wait(24 * 3600)
    await ada.event("race", race=daily, state="finished")

    for viewer, codes, against in (
        (stranger, [listed], {"won": 0, "tied": 0, "lost": 0}),
        (bob, [friendly, listed], {"won": 1, "tied": 0, "lost": 1}),
        (ada, [friendly, listed], None),
    ):
        profile = await viewer.ok("profile", player=ada.player)
        assert ([race["race"] for race in profile["recent"]], profile["against"]) == (
            codes,
            against,
        )
        assert [(race["race"], race["own"]["name"]) for race in profile["best"]] == [
            (listed, "Ada")
        ]
        assert profile["best_streak"] == 0


async def set_void(club, code, player, void):
    async with editing(club.server.site, code) as edit:
        await void_entry(club.server.site, edit, player.player, void)


async def test_restoring_one_who_was_voided_in_play_rates_as_if_they_never_were(club):
    control, field = await club.players("A", "B", "C"), await club.players("Ada", "Bob", "Cy")
    await finish(await rated_race(club, *control), *control)
    expected = [(await rating_of(each, each))["rating"] for each in control]
    ada, bob, cy = field
    code = await rated_race(club, *field)
    await ada.play(code, first_moves(KLONDIKE, 2))
    await set_void(club, code, ada, True)
    assert (await finish(code, bob, cy))["Bob"]["rating"] == expected[0]
    assert (await rating_of(ada, ada))["rating"] == expected[2]

    for void, now in ((False, expected), (True, [1500, *expected[1:]]), (False, expected)):
        await set_void(club, code, ada, void)
        ratings = [await rating_of(each, each) for each in field]
        assert [each["rating"] for each in ratings] == now
        assert [each["points"][-1][1] for each in ratings] == now
    rows = (await ada.ok("table", race=code))["standings"]
    assert [row["rating_change"] for row in rows] == [each - 1500 for each in expected]
    assert [name for _, name in (await ladder_of(ada))[0] if len(name) > 1] == ["Ada", "Bob", "Cy"]


async def test_a_chart_loses_a_voided_gain_at_its_race(club):
    ada, bob = await club.players("Ada", "Bob")
    first = await rated_race(club, ada, bob)
    await finish(first, ada, bob)
    second = await finish(await rated_race(club, ada, bob), bob, ada)
    await set_void(club, first, ada, True)
    rating = await rating_of(ada, ada)
    assert rating["rating"] == 1500 + second["Ada"]["rating_change"]
    assert [points for _, points in rating["points"]] == [1500, rating["rating"]]


async def test_sixty_days_without_a_race_take_the_rank_until_the_next(club):
    ada, bob, cy = await club.players("Ada", "Bob", "Cy")
    skills = {ada.player: Skill(1900, 60, 20, 20, 10), bob.player: Skill(1500, 60, 20, 20, 10)}
    async with club.server.site.db.transaction() as tx:
        await store.lock(tx, "klondike", dict.fromkeys(skills, False))
        await store.save(tx, "klondike", skills, club.now)
    club.wait(59 * 24 * 3600)
    await finish(await rated_race(club, bob, cy), bob, cy)
    assert (await ladder_of(ada))[0] == [(1, "Ada"), (2, "Bob"), (None, "Cy")]
    club.wait(24 * 3600)
    rows, own = await ladder_of(ada)
    assert rows == [(1, "Bob"), (None, "Ada"), (None, "Cy")]
    assert (own["rating"], own["inactive"], own["provisional"]) == (1900, True, False)
    await finish(await rated_race(club, ada, cy), ada, cy)
    assert (await ladder_of(ada))[0][:2] == [(1, "Ada"), (2, "Bob")]

"""A public daily is not won by studying it under a new identity. A family keeps its ranks."""

import json

import pytest

from soliracer_engine import read_record, verify_record
from soliracer_server.leagues.league_file import PublicLeague
from soliracer_server.races.editing import editing
from soliracer_server.races.ending import void_entry
from tests.leagues.running import DAY_S, found, play_today

pytestmark = pytest.mark.slow

PUBLIC = {"league": "klondike"}
HOME, ELSEWHERE = "203.0.113.7", "203.0.113.8"


async def at(club, address, name):
    return await club.connect(name, additional_headers={"X-Forwarded-For": address})


async def next_day(club, player, code):
    club.wait(DAY_S)
    await player.event("race", race=code, state="finished")


@pytest.fixture
async def regulars(club):
    """Two at home and one elsewhere, who all tied yesterday."""
    await club.stock_known_deals(8)
    await club.restart(leagues=[PublicLeague(id="klondike")])
    players = [await at(club, *each) for each in ((HOME, "Ada"), (HOME, "Bo"), (ELSEWHERE, "Cy"))]
    for player in players:
        code = await play_today(player, PUBLIC, 1)
    await next_day(club, player, code)
    return players


def ranks(table):
    return {row["name"]: (row["rank"], row.get("second_look", False)) for row in table}


async def points(player):
    return {
        row["name"]: row["points"] for row in (await player.ok("season", **PUBLIC))["standings"]
    }


async def test_a_regular_who_starts_after_a_new_twin_has_no_rank_until_it_is_restored(
    club, regulars
):
    ada, bo, cy = regulars
    await play_today(bo, PUBLIC, 2)
    await play_today(await at(club, HOME, "Scout"), PUBLIC, 1)
    warned = [(await each.ok("daily", **PUBLIC)).get("second_look", False) for each in regulars]
    assert warned == [True, False, False]
    await play_today(cy, PUBLIC, 3)
    code = await play_today(ada, PUBLIC, 4)
    await next_day(club, ada, code)

    expected = {"Cy": (1, False), "Bo": (2, False), "Scout": (3, False), "Ada": (None, True)}
    assert ranks((await cy.ok("table", race=code))["standings"]) == expected
    record = await club.record(code)
    assert ranks(record["players"]) == expected
    verify_record(read_record(json.dumps(record).encode()))
    [day, _] = (await ada.ok("archive", **PUBLIC))["races"]
    assert (day["winner"]["name"], day["own"]["rank"]) == ("Cy", None)
    assert await points(cy) == {"Cy": 150, "Bo": 100, "Ada": 50, "Scout": 0}
    assert (await ada.ok("league", **PUBLIC))["streak"] == 2

    async with editing(club.server.site, code) as edit:
        await void_entry(club.server.site, edit, ada.player, void=False)
    assert ranks((await cy.ok("table", race=code))["standings"])["Ada"] == (1, False)
    assert (await points(cy))["Ada"] == 150


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
async def test_a_family_of_regulars_and_a_private_league_keep_their_ranks(club, regulars):
    ada, bo, _ = regulars
    for score, player in enumerate(regulars, start=1):
        code = await play_today(player, PUBLIC, score)
    guest = await at(club, HOME, "Guest")
    await play_today(guest, PUBLIC, 4)
    table = ranks((await ada.ok("table", race=code))["standings"])
    assert table == {"Guest": (1, False), "Cy": (2, False), "Bo": (3, False), "Ada": (4, False)}

    league = await found(club, ada, bo, guest)
    await play_today(guest, league, 1)
    code = await play_today(bo, league, 2)
    assert ranks((await bo.ok("table", race=code))["standings"])["Bo"] == (1, False)

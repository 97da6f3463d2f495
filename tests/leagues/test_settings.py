"""Every setting applies at the time that the guide states."""

from datetime import date
from itertools import product

import pytest

from soliracer_server.leagues import calendar
from soliracer_server.leagues.league_file import PublicLeague
from tests.leagues.running import DAY_S, found, play_today
from tests.support.club import at


async def test_a_change_of_zone_leaves_no_gap_and_no_second_daily(club):
    await club.stock_known_deals(8)
    # Each zone is set in mid-day, and shapes the next day alone.
    days = [
        ("UTC", "2026-03-10", "2026-03-11T00:00Z"),
        ("America/Los_Angeles", "2026-03-11", "2026-03-12T07:00Z"),
        ("Pacific/Auckland", "2026-03-13", "2026-03-13T11:00Z"),
    ]
    for number, (zone, day, close) in enumerate(days):
        await club.restart(leagues=[PublicLeague(id="klondike", time_zone=zone)])
        ada = await club.connect("Ada")
        if number:
            _, day_before, close_before = days[number - 1]
            club.now = at(close_before) - 1
            league = await ada.ok("league", league="klondike")
            assert (league["today"], league["next_day_at"]) == (day_before, at(close_before))
            assert (await ada.ok("daily"))["day"] == day_before
            club.now += 1
        race = await ada.ok("daily")
        assert (race["day"], race["state"], race["closes_at"]) == (day, "running", at(close))


@pytest.mark.parametrize("last", [date(2026, 3, 7), date(2026, 10, 24)], ids=str)
def test_the_day_after_any_change_of_zone_is_later_and_long_enough(last):
    zones = ["Pacific/Pago_Pago", "America/New_York", "Europe/Paris", "Pacific/Chatham"]
    for old, new in product([*zones, "Pacific/Kiritimati"], repeat=2):
        closed_at = calendar.day_end(last, old)
        day = calendar.day_after(last, closed_at, new)
        assert (day - last).days in ((1,) if old == new else (1, 2, 3))
        assert 6 < (calendar.day_end(day, new) - closed_at) / 3_600_000 <= 50


async def test_today_keeps_the_terms_of_the_file_that_opened_it(club):
    await club.stock_known_deals()
    await club.restart(leagues=[PublicLeague(id="lunch", game="klondike", time_limit_s=600)])
    code = (await (await club.connect("Ada")).ok("daily"))["race"]
    terms = {"game": "triple-left", "time_limit_s": 300, "tiebreak": "moves", "blind": True}
    await club.restart(leagues=[PublicLeague(id="lunch", best_days=3, **terms)])
    ada = await club.connect("Ada")
    league = await ada.ok("league", league="lunch")
    assert {key: league[key] for key in terms} == terms
    assert [league["tournament"][key] for key in terms] == ["klondike", 600, "time", False]
    assert (league["name"], league["best_days"]) == ("Daily Klondike", 3)
    assert (await ada.ok("daily", game="klondike"))["race"] == code
    assert await ada.refused("daily", game="triple-left") == "not_found"
    club.wait(DAY_S)
    race = await ada.patiently("daily", game="triple-left")
    assert [race[key] for key in ("time_limit_s", "tiebreak", "hidden")] == [300, "moves", True]
    assert (await ada.ok("league", league="lunch"))["name"] == "Daily Triple Left"

    await club.restart(leagues=())
    ada = await club.again(ada)
    [closing] = (await ada.ok("leagues", last_day=True))["leagues"]
    assert closing["ended"]
    assert closing["tournament"]["race"] == (await ada.ok("daily"))["race"] == race["race"]
    club.wait(DAY_S)
    assert (await ada.ok("leagues", last_day=True))["leagues"] == []


async def test_an_organisers_clock_and_blind_wait_for_the_next_daily(club):
    ada, bob = await club.players("Ada", "Bob")
    league = await found(club, ada, bob, time_limit_s=600)
    name = league["league"]
    for player in (ada, bob):
        await play_today(player, league, 1)
    changed = await ada.ok("update_league", league=name, time_limit_s=60, blind=True, name="New")
    assert (changed["name"], changed["time_limit_s"], changed["blind"]) == ("New", 60, True)
    assert (changed["tournament"]["time_limit_s"], changed["tournament"]["blind"]) == (600, False)
    club.wait(DAY_S)
    await ada.event("race", state="finished")
    assert (await bob.ok("league", league=name))["tournament"] is None
    race = await bob.ok("daily", league=name)
    assert (race["time_limit_s"], race["hidden"]) == (60, True)
    assert (await bob.ok("archive", league=name))["races"][0]["winner_count"] == 2

from types import SimpleNamespace

import pytest

from soliracer_server.cups import hooks, timing
from soliracer_server.db.database import fetch_count
from soliracer_server.races.store import races
from tests.cups.evening import closed, deal, opened, play_round, schedule, score, table
from tests.support.club import KLONDIKE, at
from tests.support.watching import eventually
from tests.support.wire import http_get


async def found_league(host, *members):
    league = await host.ok("create_league", name="Club", game="klondike", time_zone="Europe/Paris")
    for member in members:
        await member.ok("join_league", league=league["league"], link=league["invite_link"])
    return league["league"], league["view_link"]


@pytest.mark.parametrize(
    ("repeat", "anchor", "expected"),
    [
        ("weekly", "2026-03-26T19:30+01", ["2026-04-02T19:30+02", "2026-04-09T19:30+02"]),
        ("weekly", "2026-10-22T19:30+02", ["2026-10-29T19:30+01", "2026-11-05T19:30+01"]),
        ("daily", "2026-03-28T02:30+01", ["2026-03-29T03:30+02", "2026-03-30T02:30+02"]),
        ("daily", "2026-10-24T02:30+02", ["2026-10-25T02:30+02", "2026-10-26T02:30+01"]),
        ("monthly", "2026-03-12T19:30+01", ["2026-04-09T19:30+02", "2026-05-14T19:30+02"]),
        ("monthly", "2026-10-29T19:30+01", ["2026-11-26T19:30+01", "2026-12-31T19:30+01"]),
        ("monthly", "2026-12-07T00:30+01", ["2027-01-04T00:30+01", "2027-02-01T00:30+01"]),
    ],
    ids=[
        "spring",
        "autumn",
        "a time that is skipped",
        "a time that comes twice",
        "the second Thursday",
        "the fifth, or else the last",
        "the first, over the new year",
    ],
)
def test_a_series_keeps_its_local_time(repeat, anchor, expected):
    first = at(anchor)
    cup = SimpleNamespace(repeat=repeat, time_zone="Europe/Paris", anchor_at=first, slot_at=first)
    for slot in expected:
        cup.slot_at = timing.next_slot(cup, cup.slot_at)
        assert cup.slot_at == at(slot)
    cup.slot_at = first
    assert timing.next_slot(cup, at(expected[0]) + 1) == at(expected[1])


async def test_a_weekly_cup_is_private_repeats_and_keeps_its_winners(club):
    heard = []

    async def note(site, tx, cup):
        heard.append((cup.id, cup.state))

    club.server.site._hooks += [hooks.cup_starting.calls(note), hooks.cup_finished.calls(note)]
    host, ada, bo, out = await club.players("Host", "Ada", "Bo", "Out")
    league, view = await found_league(host, ada, bo)
    thursday = at("2026-03-26T19:30+01")
    settings = {"league": league, "repeat": "weekly", "rounds": 1, "starts_at": thursday}
    assert await ada.refused("create_cup", name="Mine", **settings) == "not_allowed"
    cup = await schedule(club, host, ada, bo, **settings)
    for request in ("cup", "join_cup"):
        assert await out.refused(request, cup=cup) == "not_allowed"
    assert await out.refused("cups", league=league) == "not_allowed"
    assert (await out.ok("cups"))["cups"] == []
    await out.ok("cup", cup=cup, link=view)

    club.now = thursday - 60_000
    shown = await play_round(club, out, cup, 1, {ada: 1, bo: 2})
    assert heard == [(cup, "waiting"), (cup, "finished")]
    assert await out.refused("watch", race=shown["races"][0]) == "not_allowed"
    for file in ("record", "table.csv", "table.json"):
        url = f"{club.server.url}/api/cups/{cup}/{file}"
        assert [(await http_get(url + query))[0] for query in ("", f"?link={view}")] == [403, 200]
    [past] = (await ada.ok("cups", league=league, finished=True))["cups"]
    [winner] = (await ada.ok("cup_winners", league=league))["winners"]
    assert (past["cup"], winner["name"], winner["wins"]) == (cup, "Bo", 1)

    second = await ada.ok("cup", cup=shown["next_cup"])
    assert (second["starts_at"], second["standings"]) == (at("2026-04-02T19:30+02"), [])
    third = await ada.ok("cup", cup=(await host.ok("cancel_cup", cup=second["cup"]))["next_cup"])
    assert third["starts_at"] == at("2026-04-09T19:30+02")
    await host.ok("stop_series", cup=cup)
    await ada.event("cup", cup=third["cup"], why_cancelled="series_stopped", next_cup=None)
    await ada.event("cup", cup=second["cup"], why_cancelled="organiser")
    assert (await ada.ok("cups", league=league))["cups"] == []


async def test_a_removed_member_is_out_and_hears_no_more_and_the_league_s_end_cancels(club):
    host, ada, bo = await club.players("Host", "Ada", "Bo")
    league, _ = await found_league(host, ada, bo)
    cup = await schedule(club, host, ada, bo, league=league, repeat="daily")
    await bo.ok("cup", cup=cup)
    await host.ok("set_member", league=league, player=bo.player, membership="removed")
    assert table(await ada.ok("cup", cup=cup)) == [("Ada",)]

    await host.ok("end_league", league=league)
    assert (await ada.event("cup", why_cancelled="league_ended"))["next_cup"] is None
    await bo.ok("ping")
    assert not [event for event in bo.events if event.get("state") == "cancelled"]


async def test_one_who_is_put_out_of_the_league_before_coming_to_a_round_is_absent(club):
    host, ada, bo, cy = await club.players("Host", "Ada", "Bo", "Cy")
    league, _ = await found_league(host, ada, bo, cy)
    cup = await schedule(club, host, ada, bo, cy, league=league, rounds=1)
    race = await opened(club, host, cup, 1)
    await deal(club, race, ada, bo)
    await host.ok("set_member", league=league, player=cy.player, membership="removed")
    await score(race, {ada: 1, bo: 0})
    club.wait(10)
    assert table(await closed(host, cup, race), "points") == [("Ada", 100), ("Bo", 25), ("Cy", 0)]
    assert (await cy.ok("profile"))["ratings"] == []


@pytest.mark.parametrize("db", ["postgres"], indirect=True)
async def test_a_member_s_going_holds_no_cup_while_it_waits_for_a_round(club):
    """The round may be finishing, and then wants the cup."""
    host, ada, bo, new = await club.players("Host", "Ada", "Bo", "New")
    league, _ = await found_league(host, ada, bo, new)
    cup = await schedule(club, host, ada, bo, league=league)
    race = (await host.ok("start_cup", cup=cup))["race"]
    db = club.server.site.db
    waiting = """SELECT count(*) FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event_type = 'Lock'"""
    for request, fields in [
        ("set_member", {"player": ada.player, "membership": "removed"}),
        ("move_member", {"player": bo.player, "to": new.player}),
    ]:
        async with db.transaction() as tx:
            await races.get(tx, race, lock=True)
            sent = await host.send(request, league=league, **fields)
            await eventually(lambda: fetch_count(db, waiting))
            await tx.execute("SELECT 1 FROM cups WHERE id = $1 FOR UPDATE NOWAIT", cup)
        assert (await host.reply_to(sent))["type"] != "error"
    shown = await new.ok("cup", cup=cup)
    assert sorted(table(shown, "left")) == [("Ada", True), ("Bo", True)]


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
async def test_an_organiser_enters_nobody_in_rated_rounds(club):
    host, old, new, ada, bo = await club.players("Host", "Old", "New", "Ada", "Bo")
    league, _ = await found_league(host, old, new, ada, bo)
    cup = await schedule(club, host, old, ada, bo, league=league)
    await host.ok("move_member", league=league, player=old.player, to=new.player)
    await host.ok("remove_entrant", cup=cup, player=ada.player)
    await ada.ok("leave_cup", cup=cup)
    await host.ok("remove_entrant", cup=cup, player=ada.player, remove=False)
    race = (await host.ok("start_cup", cup=cup))["race"]
    assert table(await bo.ok("watch", race=race)) == [("Bo",)]
    for player in (new, ada):
        assert (await player.ok("join_cup", cup=cup))["entry"] == "entered"


async def foreseen(asker, type, **fields):
    reply = await asker.ok(f"{type}_consequences", **fields)
    return {each["kind"]: each["message"] for each in reply["consequences"]}


async def test_what_a_step_will_do_is_told_first_and_a_series_stops_once(club):
    host, ada = await club.players("Host", "Ada")
    league, view = await found_league(host, ada)
    past = await schedule(club, host, ada, league=league, repeat="weekly", rounds=1)
    race = await opened(club, host, past, 1)
    await deal(club, race, ada)
    leaving = await foreseen(ada, "cup", cup=past, of="leave_cup")
    assert ([*leaving], "for good" in leaving["entry_lost"]) == (
        ["entry_lost", "round_resigned"],
        True,
    )
    removal = await foreseen(host, "league", league=league, of="set_member", player=ada.player)
    assert [*removal] == ["member_removed", "link_known", "entry_lost", "round_resigned"]
    assert "played_out" in await foreseen(host, "league", league=league, of="end_league")
    await score(race, {ada: 1})
    coming = (await closed(host, past, race))["next_cup"]
    await ada.ok("join_cup", cup=coming)

    when = "Tue 17 Mar 2026, 13:01 (Europe/Paris)"
    lost = f"The cup “Thursday” of {when} is cancelled for good, with its 1 entrant."
    assert (await foreseen(host, "cup", cup=past, of="stop_series"))[
        "cancelled_with_entrant"
    ] == lost
    assert (await foreseen(host, "league", league=league, of="end_league"))[
        "cancelled_with_entrant"
    ] == lost
    assert "24 Mar" in (await foreseen(host, "cup", cup=coming, of="cancel_cup"))["series_goes_on"]
    assert "calendars_stop" in await foreseen(
        host, "league", league=league, of="replace_link", which="view"
    )
    assert (await host.ok("league", league=league)).items() >= {
        "ended": False,
        "view_link": view,
    }.items()

    await host.ok("stop_series", cup=coming)
    assert (await host.ok("cup", cup=past))["repeat"] is None
    assert await foreseen(host, "cup", cup=past, of="stop_series") == {}
    await host.ok("stop_series", cup=past)
    shown = await ada.ok("cup", cup=coming)
    assert (shown["state"], shown["entry"]) == ("waiting", "entered")


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
async def test_a_list_that_is_followed_hears_of_the_cups_in_it(club):
    host, ada, out = await club.players("Host", "Ada", "Out")
    league, view = await found_league(host, ada)
    await ada.ok("cups", follow=True)
    await out.ok("cups", league=league, link=view, follow=True)
    own = await schedule(club, host, league=league)
    for player in (ada, out):
        await player.event("cups_changed")
    await host.ok("join_cup", cup=own)
    for player in (ada, out):
        await player.event("cups_changed")
    listed = await schedule(club, host)
    await ada.event("cups_changed")
    await host.ok("update_cup", cup=listed, listed=False)
    await ada.event("cups_changed")
    assert not [it for it in out.events + host.events if it["type"] == "cups_changed"]


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
async def test_a_cup_in_a_leagues_game_has_its_house_rules(club):
    host = await club.connect("Host")
    league = await host.ok("create_league", name="Club", game="freecell", options={"cells": 2})
    cup = {"name": "Cup", "starts_at": club.now + 60_000, "league": league["league"]}
    assert (await host.ok("create_cup", **cup))["options"] == {"cells": 2}
    assert (await host.ok("create_cup", **cup, game="freecell"))["options"] == {}


async def test_a_script_that_wins_a_cup_is_shown_as_a_bot(club):
    await club.restart(rate_limits=True)
    host, script = await club.players("Host", "Script")
    league, _ = await found_league(host, script)
    cup = await schedule(club, host, host, script, league=league, rounds=1)
    race = await opened(club, host, cup, 1)
    await deal(club, race, host, script)
    await script.play(race, KLONDIKE["moves"])
    await score(race, {host: 1})
    assert table(await closed(host, cup, race), "bot") == [("Script", True), ("Host", False)]
    [listed] = (await host.ok("cups", league=league, finished=True))["cups"]
    winners = (await host.ok("cup_winners", league=league))["winners"]
    assert [it["bot"] for it in listed["winners"] + winners] == [True, True]

from types import SimpleNamespace

import pytest

from soliracer_server.cups import hooks, timing
from soliracer_server.db.database import fetch_count
from soliracer_server.races.store import races
from tests.cups.evening import closed, deal, opened, play_round, schedule, score, table
from tests.support.club import at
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
    ],
    ids=["spring", "autumn", "a time that is skipped", "a time that comes twice"],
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

    async def note(site, tx, cup, standings=()):
        heard.append((cup.id, [row.name for row in standings]))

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
    assert heard == [(cup, []), (cup, ["Bo", "Ada"])]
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
    assert (await ada.event("cup", cup=third["cup"], state="cancelled"))["next_cup"] is None
    assert (await ada.ok("cups", league=league))["cups"] == []


async def test_a_removed_member_is_out_and_hears_no_more_and_the_league_s_end_cancels(club):
    host, ada, bo = await club.players("Host", "Ada", "Bo")
    league, _ = await found_league(host, ada, bo)
    cup = await schedule(club, host, ada, bo, league=league, repeat="daily")
    await bo.ok("cup", cup=cup)
    await host.ok("set_member", league=league, player=bo.player, membership="removed")
    assert table(await ada.ok("cup", cup=cup)) == [("Ada",)]

    await host.ok("end_league", league=league)
    assert (await ada.event("cup", state="cancelled"))["next_cup"] is None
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
    assert sorted(table(shown, "left")) == [("Ada", True), ("Bo", True), ("New", False)]


async def test_a_member_s_entry_moves_to_their_new_identity(club):
    host, old, new = await club.players("Host", "Old", "New")
    league, _ = await found_league(host, old, new)
    cup = await schedule(club, host, old, league=league)
    await host.ok("move_member", league=league, player=old.player, to=new.player)
    assert table(await new.ok("cup", cup=cup)) == [("New",)]

"""Each change reaches all whom it touches, and each state has its own words."""

import pytest

from soliracer_server.leagues.league_file import PublicLeague
from soliracer_server.players import moderating
from tests.leagues.running import DAY_S, found, play_today
from tests.support.club import Club


@pytest.fixture
async def elsewhere(club):
    """A second server, where the database allows one."""
    if not str(club.db).startswith("postgres"):
        yield club
        return
    other = Club(club.db)
    await other.start()
    yield other
    await other.stop()


async def test_every_change_reaches_the_leagues_page_and_the_list(club, elsewhere):
    ada, bob, cy, dee = await club.players("Ada", "Bob", "Cy", "Dee")
    league = await found(club, ada, bob)
    name, invite = league["league"], league["invite_link"]
    code = await play_today(ada, league, 1)
    page, front = await elsewhere.again(bob), await elsewhere.again(bob)
    await page.ok("league", league=name)
    await front.ok("leagues")

    async def hear(*listeners):
        await club.server.site.notices.deliver()
        await elsewhere.server.site.notices.deliver()
        for wire in listeners:
            await wire.ok("ping")
        heard = [[e for e in wire.events if e["type"] == "league_changed"] for wire in listeners]
        for wire in (page, front):
            wire.events.clear()
        return [{event["league"] for event in events} for events in heard]

    await hear(page, front)
    for player, request, fields in [
        (ada, "update_league", {"approval": True}),
        (cy, "join_league", {"link": invite}),
        (cy, "leave_league", {}),
        (cy, "join_league", {"link": invite}),
        (ada, "set_member", {"player": cy.player, "membership": "member"}),
        (dee, "join_league", {"link": invite}),
        (ada, "move_member", {"player": cy.player, "to": dee.player}),
        (ada, "set_organiser", {"player": dee.player}),
        (ada, "replace_link", {"which": "view"}),
        (ada, "void", {"race": code, "player": ada.player}),
        (ada, "hand_over", {"player": bob.player}),
        (dee, "end_league", {}),
    ]:
        await player.ok(request, league=name, **fields)
        assert await hear(page, front) == [{name}, {name}], request
    await ada.ok("rename", name="Adah")
    assert await hear(page, front) == [{name}, set()]
    for action in (moderating.ban, moderating.lift_ban, moderating.erase):
        await action(club.server.site, dee.player)
        assert await hear(page, front) == [{name}, {name}], action
    await ada.ok("create_league", name="Another", game="klondike")
    assert await hear(page, front) == [set(), set()]


async def test_midnight_reaches_a_public_list_with_more_time_for_more_followers(club):
    await club.stock_known_deals()
    await club.restart(leagues=[PublicLeague(id="klondike")])
    crowd = await club.players(*"ABCDE")
    await crowd[0].ok("daily")
    await club.server.site.notices.deliver()
    for player in crowd:
        await player.ok("leagues")
    club.wait(DAY_S)
    for player in crowd:
        await player.event("league_changed", league="klondike", spread_ms=100)


async def test_each_who_is_out_is_told_why(club, elsewhere):
    ada, *others = await club.players("Ada", "pending", "declined", "removed", "left", "Stranger")
    pending, declined, removed, left, stranger = others
    league = await found(club, ada, pending, declined, removed, left, approval=True)
    name = league["league"]
    assert (await ada.ok("league", league=name))["waiting"] == 4
    await ada.event("league_changed", league=name)
    for player in (removed, left):
        await ada.ok("set_member", league=name, player=player.player, membership="member")
    code = await play_today(left, league, 1)
    await left.ok("leave_league", league=name)
    await removed.ok("join", race=code)
    other_tab = await elsewhere.again(removed)
    for player in (declined, removed, declined):
        await ada.ok("set_member", league=name, player=player.player, membership="removed")
    await other_tab.event("league_changed", league=name)
    assert [row["name"] for row in (await ada.ok("watch", race=code))["standings"]] == ["left"]

    for player, words in [
        (pending, "yet to approve"),
        (declined, "has declined"),
        (removed, "has removed"),
        (left, "You have left"),
    ]:
        for where in ({"league": name}, {"race": code}):
            assert (await player.ok("league_place", **where))["place"] == player.welcome["name"]
        assert words in (await player.ask("watch", race=code))["message"]
    again = await declined.ask("join_league", league=name, link=league["invite_link"])
    assert "has declined" in again["message"]
    answers = [await stranger.ask("league_place", race=each) for each in (code, "AAAAAA")]
    assert len({(answer["code"], answer["message"]) for answer in answers}) == 1
    await ada.ok("replace_link", league=name, which="invite")
    stale = await stranger.ask("league", league=name, link=league["invite_link"])
    assert stale["message"] == "This link is not the league's, or it was replaced."

    await pending.ok("leave_league", league=name)
    assert (await ada.ok("league", league=name))["waiting"] == 0
    await ada.ok("resign", race=(await ada.ok("start", race=code))["race"])
    await ada.ok("void", race=code, player=ada.player)
    shown = await ada.ok("league", league=name)
    assert (shown["voided"], shown["streak"]) == (["2026-03-10"], 0)

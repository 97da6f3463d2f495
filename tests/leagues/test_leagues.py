import asyncio
import csv
import io

import pytest

from soliracer_server.deals import limits as deal_limits
from soliracer_server.leagues.league_file import DEFAULT_LEAGUES, PublicLeague
from soliracer_server.races.store import dailies
from tests.leagues.running import found, play_today, stock_known_deals
from tests.support.club import at
from tests.support.wire import get_json, http_get

PUBLIC = [PublicLeague(id="klondike")]


async def test_by_default_four_games_have_a_public_league_in_utc(club):
    for game in ("forty-thieves-3", "klondike", "freecell"):
        await stock_known_deals(club.server, game)
    await club.restart(leagues=DEFAULT_LEAGUES)
    ada = await club.connect("Ada")
    leagues = (await ada.ok("leagues"))["leagues"]
    assert [(league["game"], league["time_zone"]) for league in leagues] == [
        ("forty-thieves-3", "UTC"),
        ("triple-left", "UTC"),
        ("klondike", "UTC"),
        ("freecell", "UTC"),
    ]
    race = await ada.patiently("daily", game="triple-left")
    assert (race["mode"], race["winnable"], race["seed"]) == ("open", True, None)
    assert (race["player_count"], race["closes_at"]) == (0, at("2026-03-11T00:00Z"))
    assert await ada.refused("daily", game="yukon") == "not_found"


async def test_after_three_days_down_the_old_day_closes_and_only_todays_opens(club):
    await club.stock_known_deals(6)
    await club.restart(leagues=PUBLIC)
    ada = await club.connect("Ada")
    old = (await ada.ok("daily"))["race"]
    await ada.ok("start", race=old)
    await club.stop()
    club.wait(3 * 24 * 3600)
    await club.start(leagues=PUBLIC)
    async with asyncio.timeout(30):
        while (await dailies.last_daily(club.server.site.db, "klondike")).day != "2026-03-13" or (
            await club.stored(old)
        ).state != "finished":
            await asyncio.sleep(0.05)
    ada = await club.again(ada)
    [day] = (await ada.ok("archive", league="klondike"))["races"]
    assert (day["day"], day["own"]["status"], day["own"]["rank"]) == ("2026-03-10", "timeout", 1)
    await ada.ok("start", race=(await ada.ok("daily"))["race"])
    assert (await ada.ok("league", league="klondike"))["streak"] == 2

    await club.restart(leagues=())
    ada = await club.again(ada)
    assert (await ada.ok("leagues"))["leagues"] == []
    assert len((await ada.ok("archive", league="klondike"))["races"]) == 1


async def test_a_private_day_opens_once_and_only_when_asked_for(club):
    ada, *members = await club.players(*"ABCD")
    league = await found(club, ada, *members, key="once")
    assert (await found(club, ada, key="once"))["league"] == league["league"]
    club.wait(2 * 24 * 3600)
    asked = [player.ok("daily", league=league["league"]) for player in (ada, *members)]
    assert len({race["race"] for race in await asyncio.gather(*asked)}) == 1
    assert (await ada.ok("archive", league=league["league"]))["races"] == []


async def test_a_private_league_needs_membership_or_the_link_not_a_code(club):
    ada, stranger = await club.players("Ada", "Cy")
    league = await found(club, ada)
    name, view, invite = league["league"], league["view_link"], league["invite_link"]
    code = await play_today(ada, league, 1)
    club.wait(24 * 3600)
    where = {"race": code, "league": name, "player": ada.player}
    for request in ("watch", "table", "progress", "replay", "daily", "archive", "season"):
        for link in (None, "wrong", invite):
            assert await stranger.refused(request, **where, link=link) == "not_allowed"
        await stranger.ok(request, **where, link=view)
    today = (await ada.ok("daily", league=name))["race"]
    for request in ("join", "start", "members", "join_league", "leave", "share"):
        assert await stranger.refused(request, race=today, league=name, link=view) == "not_allowed"
    shown = await stranger.ok("league", league=name, link=invite)
    assert (shown["name"], shown["view_link"], shown["invite_link"]) == ("Friday club", None, None)
    for path in (f"races/{code}/record", f"races/{code}/table.csv", f"leagues/{name}/season.json"):
        url = f"{club.server.url}/api/{path}"
        assert [(await http_get(url + q))[0] for q in ("", f"?link={view}")] == [403, 200]


async def test_a_replaced_link_stops_at_once(club):
    ada, fan = await club.players("Ada", "Fan")
    old = await found(club, ada)
    name = old["league"]
    code = (await fan.ok("daily", league=name, link=old["view_link"]))["race"]
    await ada.ok("replace_link", league=name, which="view")
    new = await ada.ok("replace_link", league=name, which="invite")
    await play_today(ada, new, 1)
    await ada.event("standings", lambda event: event["standings"][0]["status"] == "resigned")
    assert await fan.refused("watch", race=code, link=old["view_link"]) == "not_allowed"
    assert fan.events == []
    assert await fan.refused("join_league", league=name, link=old["invite_link"]) == "not_allowed"
    assert (await fan.ok("join_league", league=name, link=new["invite_link"]))["view_link"]


async def test_the_organiser_approves_removes_hands_over_and_ends(club):
    ada, bob, cy = await club.players("Ada", "Bob", "Cy")
    league = await found(club, ada, bob, cy, approval=True)
    name = league["league"]
    assert (await bob.ok("league", league=name))["membership"] == "pending"
    assert await bob.refused("daily", league=name) == "not_allowed"
    for player in (bob, cy):
        await ada.ok("set_member", league=name, player=player.player, membership="member")
    code = (await cy.ok("daily", league=name))["race"]
    await cy.ok("start", race=code)
    fields = {"league": name, "race": code, "player": cy.player, "membership": "removed"}
    for request in ("set_member", "void", "hand_over", "end_league", "update_league"):
        assert await bob.refused(request, **fields) == "not_allowed"

    await ada.ok("set_member", **fields)
    await cy.event("board", status="resigned")
    assert await cy.refused("move", race=code, seq=0, moves=["d"]) == "not_allowed"
    await cy.ok("leave_league", league=name)
    assert await cy.refused("join_league", league=name, link=league["invite_link"]) == "not_allowed"
    assert (await cy.ok("leagues"))["leagues"] == []
    [own_game] = (await cy.ok("history"))["races"]
    assert (own_game["own"]["player"], own_game["winner"]) == (cy.player, None)
    assert len((await bob.ok("members", league=name))["members"]) == 2

    assert await ada.refused("leave_league", league=name) == "not_allowed"
    for _ in range(2):
        assert (await ada.ok("hand_over", league=name, player=bob.player))["invite_link"] is None
    await ada.ok("leave_league", league=name)
    assert (await bob.ok("update_league", league=name, name="Ours"))["name"] == "Ours"
    assert (await bob.ok("end_league", league=name))["ended"]
    club.wait(24 * 3600)
    assert await bob.refused("daily", league=name) == "not_found"
    assert (await bob.ok("watch", race=code))["state"] == "finished"
    assert len((await bob.ok("archive", league=name))["races"]) == 1


async def test_a_voided_entry_leaves_table_season_and_record_until_restored(club):
    ada, bob = await club.players("Ada", "Bob")
    league = await found(club, ada, bob)
    code = await play_today(bob, league, 3)
    await play_today(ada, league, 1)
    assert (await ada.ok("void", race=code, player=bob.player))["player_count"] == 1
    assert await bob.refused("start", race=code) == "not_allowed"
    club.wait(24 * 3600)

    async def results():
        record = await club.record(code, f"?link={league['view_link']}")
        season = await ada.ok("season", league=league["league"])
        return [r["name"] for r in record["players"]], [r["points"] for r in season["standings"]]

    assert await results() == (["Ada"], [50])
    voided = [(await player.ok("table", race=code))["voided"] for player in (ada, bob)]
    assert [[row["name"] for row in rows] for rows in voided] == [["Bob"], []]
    await ada.ok("void", race=code, player=bob.player, void=False)
    assert await results() == (["Bob", "Ada"], [100, 0])
    await bob.event("race", removed=None, player_count=2)


async def test_turning_approval_off_admits_those_who_wait(club):
    ada, bob = await club.players("Ada", "Bob")
    name = (await found(club, ada, bob, approval=True, best_days=5))["league"]
    league = await ada.ok("update_league", league=name, approval=False, blind=None, best_days=None)
    assert (league["blind"], league["best_days"]) == (False, None)
    assert (await bob.ok("league", league=name))["membership"] == "member"


async def test_a_member_removed_while_starting_does_not_play_on(club):
    ada, *members = await club.players(*"ABCDEFG")
    name = (await found(club, ada, *members))["league"]
    code = (await ada.ok("daily", league=name))["race"]
    for member in members:
        await asyncio.gather(
            ada.ok("set_member", league=name, player=member.player, membership="removed"),
            member.ask("start", race=code),
        )
        assert await member.refused("move", race=code, seq=0, moves=["d"]) == "not_allowed"


async def test_house_rules_that_yield_no_win_still_have_a_daily(club, monkeypatch):
    monkeypatch.setattr(deal_limits, "CPU_S_PER_TURN", 0)
    monkeypatch.setattr(deal_limits, "HOPELESS_AFTER", 3)
    ada = await club.connect("Ada")
    name = (await ada.ok("create_league", name="Hard", options={"draw": 3}))["league"]
    async with asyncio.timeout(120):
        while (reply := await ada.ask("daily", league=name)).get("reason") == "deal_being_made":
            await asyncio.sleep(0.05)
    assert (reply["type"], reply["winnable"]) == ("race", False)


async def test_a_blind_league_hides_rivals_until_your_attempt_ends(club):
    ada, bob = await club.players("Ada", "Bob")
    league = await found(club, ada, bob, blind=True)
    await bob.ok("daily", league=league["league"])
    code = await play_today(ada, league, 3)
    await bob.ok("start", race=code)
    await bob.event("standings", lambda event: event["standings"], hidden=True)
    for request in ("table", "progress", "watch", "history", "archive", "season"):
        await bob.ok(request, race=code, league=league["league"])
    assert not any('"Ada"' in frame or '"rank":2' in frame for frame in bob.frames)
    url = f"{club.server.url}/api/races/{code}/table.json?link={league['view_link']}"
    assert (await http_get(url))[0] == 403
    await bob.ok("resign", race=code)
    assert (await bob.event("standings", hidden=False))["standings"][0]["score"] == 3
    club.wait(24 * 3600)
    assert (await get_json(url))["player_count"] == 2


@pytest.mark.slow
@pytest.mark.parametrize("path", ["races/{code}/table", "leagues/{league}/season"])
async def test_a_spreadsheet_gets_text_and_accents(club, path):
    everyone = await club.players("=1+1", 'Zoë; "=A1"', "＠cmd")
    league = await found(club, *everyone)
    for score, player in zip((3, 2, 1), everyone, strict=True):
        code = await play_today(player, league, score)
    club.wait(24 * 3600)
    await everyone[0].event("race", state="finished")
    url = f"{club.server.url}/api/{path.format(code=code, league=league['league'])}"
    _, _, body = await http_get(f"{url}.csv?link={league['view_link']}")
    assert body.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == ["'=1+1", 'Zoë; "=A1"', "'＠cmd"]
    table = await get_json(f"{url}.json?link={league['view_link']}")
    assert [row["name"] for row in table["standings"]] == ["=1+1", 'Zoë; "=A1"', "＠cmd"]

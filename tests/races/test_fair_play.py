"""The rules of fair play catch the cheap ways, spare honest people, and let nobody dodge a loss."""

import json

import pytest

from soliracer_engine import read_record, rules_for, verify_record
from soliracer_server.db.database import fetch_count
from soliracer_server.leagues.league_file import PublicLeague
from soliracer_server.races import fair_play
from soliracer_server.races.editing import editing
from soliracer_server.races.ending import void_entry
from soliracer_server.races.outages import Outages
from tests.support.club import KLONDIKE, first_moves
from tests.support.lean import tables
from tests.support.wire import Wire, http_get

HOME, SCHOOL = "203.0.113.7", "198.51.100.9"
SHUFFLING = {"game": "forty-thieves-3", "seed": "s47"}
TO_AND_FRO = ["t5-t1", "t1-t5"]


@pytest.fixture
async def visit(club):
    wires = []

    async def visit(who, address, browser="Firefox"):
        hello = {"name": who} if isinstance(who, str) else {"token": who.token}
        headers = {"additional_headers": {"X-Forwarded-For": address}, "user_agent_header": browser}
        wires.append(await Wire.open(club.server.ws_url, lean=True, **hello, **headers))
        return wires[-1]

    yield visit
    for wire in wires:
        await wire.close()


async def finish(code, *players):
    for player in players:
        await player.ok("resign", race=code)
    return by_name(await players[0].ok("watch", race=code))


def by_name(race):
    return {row["name"]: row for row in race["standings"]}


def having(field, rows):
    return {name for name, row in rows.items() if field in row}


async def test_twins_are_told_in_the_lobby_and_play_unrated_but_ranked(club, visit):
    seats = {
        "Ada": (HOME,),
        "Twin": (HOME,),
        "Brother": (HOME, "Safari"),
        "Six": ("2001:db8:1:2::1",),
        "Sixth": ("2001:db8:1:2::ff",),
        "Neighbour": ("2001:db8:1:3::1",),
        "Office": ("192.168.1.5",),
        "Colleague": ("192.168.1.5",),
    }
    players = [await visit(name, *origin) for name, origin in seats.items()]
    code = await club.lobby(*players, seed=None, rated=True)
    twins = {"Ada", "Twin", "Six", "Sixth"}
    assert having("twin", by_name(await players[0].ok("start", race=code))) == twins
    for player in players:
        await player.event("board")
    stored = await club.server.site.db.fetch(tuple[str], "SELECT origin_hash FROM origins")
    assert len(stored) == 6 and HOME not in str(stored)

    rows = await finish(code, *players)
    assert having("rating_change", rows) == seats.keys() - twins
    assert {row["rank"] for row in rows.values()} == {1}
    assert await fetch_count(club.server.site.db, "SELECT count(*) FROM origins") == 0


async def test_one_whose_twin_leaves_is_rated_again_and_a_restart_forgets_no_twin(club, visit):
    ada, twin = await visit("Ada", HOME), await visit("Twin", HOME)
    code = await club.lobby(ada, seed=None, rated=True)
    await club.restart()
    twin = await visit(twin, HOME)
    assert having("twin", by_name(await twin.ok("join", race=code))) == {"Ada", "Twin"}
    watcher = await visit("Watcher", HOME)
    await watcher.ok("watch", race=code)
    assert not having("twin", by_name(await twin.ok("leave", race=code)))
    await watcher.event("standings", player_count=1)
    *_, (_, [row]) = tables(map(json.loads, watcher.frames))
    assert "twin" not in row


async def test_no_twin_made_after_the_deal_takes_a_loss_away(club, visit):
    ada, bo, late = await visit("Ada", HOME), await visit("Bo", SCHOOL), await visit("Late", "::1")
    code = await club.lobby(ada, bo, late, seed=None, rated=True, game="golf")
    await late.ok("unwatch", race=code)
    await ada.ok("start", race=code)
    await ada.event("board")
    board = await bo.event("board")
    while not board["view"]["score"]:
        board = await bo.play(code, board["legal"][:1], board["seq"])
    await (await visit(ada, SCHOOL)).ok("join", race=code)
    await (late := await visit(late, HOME)).ok("join", race=code)

    rows = await finish(code, ada, bo, late)
    assert rows["Ada"]["rating_change"] < 0 < rows["Bo"]["rating_change"]
    assert "rating_change" not in rows["Late"]


@pytest.mark.parametrize(("late_s", "gains"), [(10, True), (20, False)])
async def test_one_who_waits_to_see_how_a_rival_fares_gains_nothing(club, late_s, gains):
    await club.stock_known_deals()
    ada, bo = await club.players("Ada", "Bo")
    code = await club.lobby(ada, bo, seed=None, winnable=True, rated=True)
    await bo.ok("unwatch", race=code)
    await ada.ok("start", race=code)
    await ada.ok("resign", race=code)
    club.wait(late_s)
    assert ("came_late" in by_name(await bo.ok("join", race=code))["Bo"]) != gains
    await bo.play(code, first_moves(KLONDIKE, 1))
    rows = await finish(code, bo)
    assert (rows["Ada"]["rating_change"] < 0) == (rows["Bo"]["rating_change"] > 0) == gains
    assert bool((await bo.ok("profile"))["ratings"]) == gains


async def test_twins_in_a_cup_are_known_before_the_first_of_them_is_dealt_in(club, visit):
    players = [await visit(*each) for each in (("Ada", HOME), ("Twin", HOME), ("Bo", SCHOOL))]
    terms = {"name": "Cup", "starts_at": club.now + 60_000, "game": "golf", "winnable": False}
    cup = (await players[2].ok("create_cup", **terms))["cup"]
    for player in players:
        await player.ok("join_cup", cup=cup)
    code = (await players[2].ok("start_cup", cup=cup))["race"]
    await club.server.site.notices.deliver()
    club.wait(4)
    for player in players:
        await player.ok("join", race=code)
    assert having("rating_change", await finish(code, *players)) == {"Bo"}


async def test_a_rated_race_shows_no_board_while_it_is_played(club):
    ada = await club.connect("Ada")
    terms = {"rated": True, "time_limit_s": 300}
    for delay_s in (0, 299):
        refusal = await ada.ask("create", **terms, show_boards_s=delay_s)
        assert (refusal["code"], refusal["reason"]) == ("bad_message", "rated_race_shows_boards")
    assert (await ada.ok("create", **terms, show_boards_s=300))["rated"]


async def test_a_lobby_stored_with_live_boards_starts_unrated(club):
    ada = await club.connect("Ada")
    code = await club.lobby(ada, seed=None, rated=True)
    async with editing(club.server.site, code) as edit:
        edit.race.show_boards_s = 0
    race = await ada.ok("start", race=code)
    assert (race["rated"], race["unrated_by"]) == (False, "boards")


async def test_a_second_look_has_no_rank_anywhere_until_it_is_restored(club, visit):
    await club.stock_known_deals()
    family = [await visit(name, HOME) for name in ("Ada", "Mum", "Dad")]
    await finish(await club.race(*family), *family)
    club.wait(24 * 3600)
    await club.restart(leagues=[PublicLeague(id="klondike", game="klondike")])
    ada, mum, dad = [await visit(each, HOME) for each in family]
    scout, pupil = await visit("Scout", HOME), await visit("Pupil", HOME)
    code = (await ada.patiently("daily", game="klondike"))["race"]
    for score, player in enumerate((mum, dad, scout, pupil), start=1):
        assert not (await player.ok("start", race=code))["second_look"]
        await player.play(code, first_moves(KLONDIKE, score))
    assert (await ada.ok("watch", race=code))["second_look"]
    await ada.ok("start", race=code)
    await ada.play(code, first_moves(KLONDIKE, 9))
    await ada.ok("resign", race=code)
    assert "a second look" in (await ada.ok("share", race=code))["text"]

    club.wait(24 * 3600)
    ranks = {"Pupil": 1, "Scout": 2, "Dad": 3, "Mum": 4, "Ada": None}
    rows = by_name(await ada.ok("watch", race=code))
    assert {name: row["rank"] for name, row in rows.items()} == ranks
    assert having("second_look", rows) == {"Ada"}
    [summary, _] = (await ada.ok("history"))["races"]
    assert (summary["own"]["rank"], summary["winner"]["name"]) == (None, "Pupil")
    record = read_record(json.dumps(await club.record(code)).encode())
    assert verify_record(record) and {row.name: row.rank for row in record.players} == ranks
    csv = (await http_get(f"{club.server.url}/api/races/{code}/table.csv"))[2].decode()
    header, *_, last = (line.split(",") for line in csv.splitlines())
    assert last[header.index("second_look")] == '"true"'

    async with editing(club.server.site, code) as edit:
        await void_entry(club.server.site, edit, ada.player, void=False)
    assert by_name(await ada.ok("watch", race=code))["Ada"]["rank"] == 1


async def test_a_script_ranks_among_bots_but_no_quick_hand_or_queue_does(club):
    await club.restart(rate_limits=True)
    script, hand, queue = await club.players("Script", "Hand", "Queue")
    code = await club.race(script, hand, queue, **SHUFFLING)
    await hand.play(code, (TO_AND_FRO * 15)[:29])
    await hand.play(code, ["u", "u", "u", "d", "d", "d"], seq=29)
    club.wait(5.9)
    await script.play(code, TO_AND_FRO * 15)
    await queue.play(code, TO_AND_FRO * 2)
    club.wait(30)
    await queue.ok("move", race=code, seq=4, moves=TO_AND_FRO * 40)
    await club.restart(rate_limits=True)

    players = [await club.again(each) for each in (script, hand, queue)]
    rows = await finish(code, *players)
    assert (
        having("machine_pace", rows) == {name for name in rows if rows[name]["bot"]} == {"Script"}
    )
    assert (await players[0].ok("table", race=code, division="bots"))["player_count"] == 1
    assert not players[0].welcome["bot"]


async def test_moves_made_in_the_page_during_an_outage_are_no_machines(club):
    ada = await club.connect("Ada")
    code = await club.race(ada, **SHUFFLING)
    await club.server.site.get(Outages).catch_up()
    await club.stop()
    club.wait(40)
    await club.start(rate_limits=True)
    ada = await club.again(ada)
    await ada.play(code, TO_AND_FRO * 20)
    assert not (await ada.ok("table", race=code))["own"]["bot"]
    await ada.ok("move", race=code, seq=40, moves=TO_AND_FRO * 85)
    table = await ada.ok("table", race=code, division="bots")
    assert [row["division_rank"] for row in table["standings"]] == [1]
    assert not (await ada.ok("table", race=code, division="humans"))["standings"]


async def test_no_rate_limits_lifts_the_rule_on_pace(club):
    ada = await club.connect("Ada")
    code = await club.race(ada, **SHUFFLING)
    await ada.ok("move", race=code, seq=0, moves=TO_AND_FRO * 50)
    assert not (await ada.ok("table", race=code))["own"]["bot"]


def test_which_moves_count_and_how_many_make_a_machine():
    def counted(game):
        moves = ("d", "r", "u", "t1-f", "w-f", "t1-t2", "t1-t2:3", "w-t1")
        return [move for move in moves if fair_play.counts_for_pace(rules_for(game), move)]

    assert counted("klondike") == ["t1-t2", "t1-t2:3", "w-t1"]
    assert counted("pyramid") == ["t1-f", "w-f", *counted("klondike")]
    cases = {(29, 0): False, (30, 5999): True, (30, 6000): False, (301, 60_000): True}
    assert {case: fair_play.is_machine_pace(*case, stood_ms=0) for case in cases} == cases

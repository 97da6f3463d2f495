import pytest

from soliracer_server.cups import limits
from soliracer_server.moderation import muting
from soliracer_server.players import moderating
from tests.cups.evening import closed, deal, opened, play_round, schedule, score, table
from tests.cups.records import verified_cup
from tests.support.club import KLONDIKE, Club, first_moves


async def test_the_organiser_changes_starts_pauses_voids_and_removes_in_a_knockout(club):
    host, ada, bo, cy, di, ed = await club.players("Host", "Ada", "Bo", "Cy", "Di", "Ed")
    cup = await schedule(club, host, ada, bo, cy, di, rounds=5)
    for power in ("update_cup", "cancel_cup", "start_cup", "pause_cup", "stop_series"):
        assert await ada.refused(power, cup=cup) == "not_allowed"
    assert await ada.refused("remove_entrant", cup=cup, player=bo.player) == "not_allowed"
    await host.ok("update_cup", cup=cup, name=" Final ", format="knockout", rounds=3)
    assert (await ada.event("cup", name="Final"))["places"] == 3

    first = (await host.ok("start_cup", cup=cup))["race"]
    assert (await host.ok("start_cup", cup=cup))["races"] == [first]
    assert await ed.refused("join_cup", cup=cup) == "not_allowed"
    for too_late in ("update_cup", "cancel_cup"):
        assert await host.refused(too_late, cup=cup) == "not_allowed"
    await host.ok("pause_cup", cup=cup)
    await deal(club, first, ada, bo, cy, di)
    await score(first, {ada: 4, bo: 3, cy: 2, di: 1})
    shown = await closed(di, cup, first)
    assert (shown["paused"], shown["next_round_at"]) == (True, None)
    assert table(shown, "out") == [("Ada", None), ("Bo", None), ("Cy", None), ("Di", 1)]

    club.wait(3600)
    assert await bo.refused("void", race=first, player=ada.player) == "not_allowed"
    await host.ok("void", race=first, player=ada.player)
    shown = await di.event("cup", lambda shown: table(shown, "out")[-1] == ("Ada", 1))
    assert (shown["races"], table(shown, "out")[2]) == ([first], ("Di", None))
    await host.ok("pause_cup", cup=cup, paused=False)
    second = await opened(club, ada, cup, 2, after_s=10)
    assert await ada.refused("join", race=second) == "not_allowed"
    assert await host.refused("void", race=first, player=ada.player, void=False) == "not_allowed"

    await deal(club, second, bo, cy, di)
    await host.ok("remove_entrant", cup=cup, player=bo.player)
    await bo.event("cup", entry="removed")
    await bo.event("board", race=second, status="resigned")
    await score(second, {cy: 1, di: 2})
    shown = await play_round(club, host, cup, 3, {cy: 2, di: 1})
    assert shown["state"] == "finished"
    assert table(shown, "rank", "out") == [("Cy", 1, None), ("Di", 2, 3), ("Ada", 3, 1)]

    await host.ok("remove_entrant", cup=cup, player=cy.player)
    assert (await di.ok("cups", finished=True))["cups"][0]["winners"][0]["name"] == "Di"
    restored = await host.ok("remove_entrant", cup=cup, player=cy.player, remove=False)
    assert restored["standings"] == shown["standings"]


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
async def test_a_void_in_a_live_round_is_undone_by_restoring(club):
    host, ada, bo, cy = await club.players("Host", "Ada", "Bo", "Cy")
    cup = await schedule(club, host, ada, bo, cy, rounds=1)
    race = await opened(club, host, cup, 1)
    await deal(club, race, ada, bo, cy)
    for void in (True, False):
        await host.ok("void", race=race, player=ada.player, void=void)
    await score(race, {ada: 3, bo: 2})
    await host.ok("void", race=race, player=bo.player)
    await score(race, {cy: 1})
    assert sorted(table(await closed(host, cup, race), "points")) == [
        ("Ada", 100),
        ("Bo", 0),
        ("Cy", 0),
    ]
    await host.ok("void", race=race, player=bo.player, void=False)
    assert table(await host.ok("cup", cup=cup), "points") == [("Ada", 100), ("Bo", 50), ("Cy", 0)]
    first, second, third = (
        row["rating_change"] for row in (await host.ok("table", race=race))["standings"]
    )
    assert first > second > third
    await verified_cup(club.server, cup)


async def test_no_correction_leaves_a_finished_knockout_a_round_short(club):
    host, ada, bo, cy = await club.players("Host", "Ada", "Bo", "Cy")
    cup = await schedule(club, host, ada, bo, cy, format="knockout")
    await play_round(club, host, cup, 1, {ada: 2, bo: 1, cy: 0})
    await host.ok("remove_entrant", cup=cup, player=ada.player)
    await host.ok("start_cup", cup=cup, round=2)
    shown = await host.ok("remove_entrant", cup=cup, player=ada.player, remove=False)
    assert (shown["state"], shown["winners"]) == ("finished", [bo.player])
    await verified_cup(club.server, cup)

    cup = await schedule(club, host, ada, bo, format="knockout")
    race = (await host.ok("start_cup", cup=cup))["race"]
    await deal(club, race, ada, bo)
    await score(race, {ada: 0})
    await host.ok("void", race=race, player=ada.player)
    await score(race, {bo: 0})
    assert (await closed(host, cup, race))["winners"] == [bo.player]
    assert await host.refused("void", race=race, player=ada.player, void=False) == "not_allowed"
    await verified_cup(club.server, cup)


async def test_who_finds_a_cup_and_what_a_ban_and_an_erase_leave_of_it(club):
    host, ada, bo = await club.players("Host", "Ada", "Bo")
    unlisted = await schedule(club, host, ada, listed=False, starts_at=club.now + 90_000)
    listed = await schedule(club, host, ada, bo, key="once")
    assert await schedule(club, host, key="once") == listed
    assert [cup["cup"] for cup in (await ada.ok("cups"))["cups"]] == [listed, unlisted]
    assert [cup["cup"] for cup in (await bo.ok("cups"))["cups"]] == [listed]

    await bo.ok("rename", name="Bob")
    await host.event("cup", lambda shown: ("Bob",) in table(shown))
    await moderating.ban(club.server.site, bo.player)
    assert table(await ada.ok("cup", cup=f" {listed.upper()} ")) == [("Ada",)]
    await moderating.erase(club.server.site, host.player)
    assert (await ada.event("cup", cup=listed, why_cancelled="organiser_gone"))["name"] == "Cup"
    assert (await ada.ok("cups"))["cups"] == []


@pytest.fixture
async def sqlite_club(tmp_path):
    club = Club(tmp_path / "site.db")
    await club.start(rate_limits=True)
    yield club
    await club.stop()


async def test_a_bad_setting_is_named_and_creates_nothing(sqlite_club):
    club = sqlite_club
    host = await club.connect("Host")
    good = {"name": "Thursday", "starts_at": club.now + 1000}
    for field, value in [
        ("starts_at", club.now - 1),
        ("starts_at", club.now // 1000 + 60),
        ("starts_at", 10**30),
        ("time_zone", "Europe/Pariss"),
        ("rounds", 21),
        ("rounds", 0),
        ("break_s", 0),
        ("format", "swiss"),
        ("game", "chess"),
        ("games", []),
        ("games", ["klondike"] * 21),
        ("name", " "),
        ("name", "x" * 61),
        ("repeat", "weekly"),
        ("show_boards_s", 601),
        ("time_limit_s", 0),
    ]:
        error = await host.ask("create_cup", **good | {field: value})
        # What a form can send is named in plain words.
        named = {"starts_at": "The start is", "time_zone": "time zone"}.get(field, field)
        assert (error["code"], named in error["message"]) == ("bad_message", True), error
    assert await host.refused("create_cup", **good, league="nowhere") == "not_found"
    assert await host.refused("join_cup", cup="nothing") == "not_found"
    assert (await host.ok("cups"))["cups"] == []

    for _ in range(20):
        cup = await host.ok("create_cup", **good)
    assert await host.refused("create_cup", **good) == "full"
    assert await host.refused("start_cup", cup=cup["cup"]) == "not_allowed"


async def test_entering_and_leaving_by_turns_is_slowed_and_leaving_never_refused(sqlite_club):
    host, ada, bo = await sqlite_club.players("Host", "Ada", "Bo")
    cup = await schedule(sqlite_club, host)
    for _ in range(2 * limits.CUP_CHANGES_PER_PLAYER.burst):
        if (reply := await ada.ask("join_cup", cup=cup))["type"] == "error":
            break
        await ada.ok("leave_cup", cup=cup)
    assert reply["code"] == "rate_limited"
    await bo.ok("join_cup", cup=cup)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("db", "format"), [("sqlite", "points"), ("postgres", "knockout")], indirect=["db"]
)
async def test_a_banned_or_erased_leader_does_not_win_and_a_past_win_stands(club, format):
    host, ada, bo, cy, di = await club.players("Host", "Ada", "Bo", "Cy", "Di")
    cup = await schedule(club, host, ada, bo, cy, di, rounds=1, format=format)
    race = await opened(club, host, cup, 1)
    await deal(club, race, ada, bo, cy, di)
    await score(race, {bo: 3, cy: 2, di: 1})
    await moderating.erase(club.server.site, bo.player)
    await ada.play(race, first_moves(KLONDIKE, 4))
    # The ban ends the round, and with it the cup.
    await moderating.ban(club.server.site, ada.player)
    shown = await closed(host, cup, race)
    assert (shown["winners"], table(shown, "rank")[0]) == ([cy.player], ("Cy", 1))
    await verified_cup(club.server, cup)
    readmission = {"cup": cup, "player": ada.player, "remove": False}
    assert await host.refused("remove_entrant", **readmission) == "not_allowed"

    await moderating.erase(club.server.site, cy.player)
    assert (await host.ok("remove_entrant", cup=cup, player=di.player))["winners"] == [cy.player]


@pytest.mark.slow
@pytest.mark.parametrize(("delay_s", "rated"), [(0, False), (59, False), (60, True)])
async def test_a_cup_that_shows_boards_within_the_clock_is_unrated(sqlite_club, delay_s, rated):
    host = await sqlite_club.connect("Host")
    cup = await schedule(sqlite_club, host, host, time_limit_s=60, show_boards_s=delay_s)
    shown = await host.ok("start_cup", cup=cup)
    assert (shown["rated"], (await host.ok("watch", race=shown["race"]))["rated"]) == (rated, rated)


async def test_a_muted_player_names_no_cup_or_league_and_lists_none(sqlite_club):
    club = sqlite_club
    host = await club.connect("Host")
    settings = {"name": "Buy now", "starts_at": club.now + 1000}
    listed = (await host.ok("create_cup", **settings))["cup"]
    unlisted = (await host.ok("create_cup", listed=False, **settings))["cup"]
    league = (await host.ok("create_league", name="Club", game="golf"))["league"]
    async with club.server.site.db.transaction() as tx:
        await muting.mute(tx, host.player, club.now + 1)
    assert await host.refused("create_cup", **settings) == "not_allowed"
    assert await host.refused("update_cup", cup=listed, name="Buy more") == "not_allowed"
    assert await host.refused("create_league", name="Buy now") == "not_allowed"
    assert await host.refused("update_league", league=league, name="Buy now") == "not_allowed"
    await host.ok("update_league", league=league, name="Club", blind=True)
    assert await host.refused("update_cup", cup=unlisted, listed=True) == "not_allowed"
    await host.ok("update_cup", cup=unlisted, rounds=2)

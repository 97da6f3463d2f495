"""A relaxed game: for one, with no clock to beat, and undo of anything."""

import gc
import json

import pytest

from soliracer_client import connect
from soliracer_engine import GAMES, InvalidRecord, read_record, verify_record
from soliracer_server.core import limits
from soliracer_server.db.database import fetch_count
from soliracer_server.races import relaxed
from soliracer_server.races.limits import RELAXED_GAMES_PER_PLAYER
from soliracer_server.races.live.rooms import Rooms
from soliracer_server.races.store import outages
from tests.faults import checkers, workload
from tests.support.club import KLONDIKE, Club, first_moves
from tests.support.process import ServerProcess
from tests.support.vectors import random_rules
from tests.support.watching import eventually

DAY_S = 24 * 3600
WAIT_MS = 30 * DAY_S * 1000
KNOWN = {"game": "klondike", "seed": KLONDIKE["seed"]}


async def deal(player, **terms):
    race = await player.ok("create", relaxed=True, **terms)
    return race["race"], await player.event("board", race=race["race"])


def verify(record):
    return verify_record(read_record(json.dumps(record).encode()))


@pytest.mark.slow
async def test_undo_goes_back_to_the_deal_in_every_game_and_after_a_restart(club):
    ada, played = await club.connect("Ada"), {}
    for game in GAMES:
        code, board = await deal(ada, game=game, seed="evening")
        played[code] = views = [board["view"]]
        while board["legal"] and board["seq"] < 12:
            board = await ada.play(code, [board["legal"][-(board["seq"] % 2)]], board["seq"])
            assert board["view"]["undo"] and board["status"] == "playing"
            views.append(board["view"])
    await club.restart()
    ada = await club.again(ada)
    for code, views in played.items():
        seq = len(views) - 1
        assert (await ada.play(code, ["u"], seq))["view"] == views[-2]
        board = await ada.ok("move", race=code, seq=seq + 1, moves=["u"] * (seq - 1))
        assert board["view"] == views[0]
        assert (await ada.ask("move", race=code, seq=2 * seq, moves=["u"]))[
            "code"
        ] == "illegal_move"


async def test_with_no_move_left_it_stays_open_and_another_server_takes_a_move_back(postgres):
    one, other = Club(url := postgres.new_database()), Club(url)
    try:
        await one.start()
        await other.start()
        ada = await one.connect("Ada")
        code, board = await deal(ada, game="golf", seed="evening")
        while board["legal"]:
            before, board = board, await ada.play(code, board["legal"][:1], board["seq"])
        assert board["status"] == "playing"
        assert (await ada.ok("hint", race=code))["move"] is None
        back = await (await other.again(ada)).play(code, ["u"], board["seq"])
        assert back["view"] == before["view"]
        assert (await ada.play(code, back["legal"][:1], back["seq"]))["view"] == board["view"]
    finally:
        await one.stop()
        await other.stop()


@pytest.mark.slow
async def test_after_kill_9_the_python_client_takes_back_a_draw(db):
    with ServerProcess(db) as process:
        async with connect(process.ws_url, name="Ada") as client:
            dealt = await client.board(await client.create("spider-2", relaxed=True))
            drawn = await client.move(dealt, "d")
            process.kill()
            process.start()
            assert (await client.move(drawn, "u")).view == dealt.view != drawn.view


async def test_a_win_that_its_server_did_not_live_to_finish_is_finished_by_the_next_look(club):
    ada = await club.connect("Ada")
    code, _ = await deal(ada, **KNOWN)
    await ada.play(code, KLONDIKE["moves"])
    async with club.server.site.db.transaction() as tx:
        await tx.execute("UPDATE races SET state = 'running', ended_by = NULL, finished_at = NULL")
    await club.restart()
    assert verify(await club.record(code)).players == 1


async def test_it_waits_thirty_days_for_each_move_whatever_the_outages(club):
    ada, bo = await club.players("Ada", "Bo")
    code, board = await deal(ada, **KNOWN, time_limit_s=1)
    racing = await club.race(bo)
    for seq, pause_s in enumerate((29 * DAY_S, 60, 30 * DAY_S - 1)):
        await club.stop()
        club.wait(pause_s)
        await club.start()
        ada = await club.again(ada)
        await ada.ok("join", race=code)
        assert (await ada.event("board"))["ends_at"] == board["ends_at"]
        board = await ada.play(code, ["d"], seq)
        assert board["ends_at"] == club.now + WAIT_MS
    assert (await club.stored(racing)).stood_ms and not (await club.stored(code)).stood_ms

    await ada.ok("unwatch", race=code)
    club.wait(30 * DAY_S)
    await relaxed.end_lapsed(club.server.site)
    assert (await club.stored(code)).ended_by == "clock"
    record = await club.record(code)
    [row] = record["players"]
    assert (row["status"], row["elapsed_ms"]) == ("timeout", [0, 60_000, 60_000])
    assert verify(record).moves == 3


async def test_nobody_joins_it_and_it_cannot_be_a_race(club):
    ada, bo = await club.players("Ada", "Bo")
    code, _ = await deal(ada, game="klondike")
    assert (await bo.ask("join", race=code))["reason"] == "game_for_one"
    for request in ("start", "await_rematch", "replay", "hint", "end"):
        assert await bo.refused(request, race=code) == "not_allowed"
    assert await ada.refused("add_bot", race=code) == "not_allowed"
    assert await ada.refused("invite", race=code, player=bo.player) == "not_allowed"
    assert (await bo.ok("watch", race=code))["seed"] is None
    clashes = {"mode": "open", "rated": True, "listed": True, "play": False, "show_boards_s": 0}
    for field, value in {**clashes, "options": {"undo": False}}.items():
        refusal = await ada.ask("create", relaxed=True, **{field: value})
        assert (refusal["code"], refusal["reason"]) == ("bad_message", "cannot_be_relaxed")

    await ada.ok("resign", race=code)
    assert await bo.refused("rematch", race=code) == "not_allowed"
    again = await ada.ok("rematch", race=code)
    assert (again["relaxed"], again["state"], again["seed"]) == (True, "running", None)
    assert await bo.refused("rematch", race=code) == "not_allowed"


@pytest.mark.slow
@pytest.mark.real_solver
async def test_its_winnable_deal_is_nobody_elses_and_its_win_is_no_best_result(club):
    await club.stock_known_deals(1)
    ada, db = await club.connect("Ada"), club.server.site.db
    code, _ = await deal(ada, game="klondike", winnable=True)
    assert not await fetch_count(db, "SELECT count(*) FROM deals WHERE seed = $1", KNOWN["seed"])
    await ada.play(code, ["d", "u", *KLONDIKE["moves"]])
    await ada.event("race", race=code, state="finished")

    profile = await ada.ok("profile")
    [games] = profile["games"]
    assert (games["played"], games["won"], games["streak"], games["best_time_ms"]) == (
        1,
        1,
        1,
        None,
    )
    assert profile["best"] == profile["ratings"] == []
    assert "52/52 cards · relaxed" in (await ada.ok("share", race=code))["text"]
    record = await club.record(code)
    assert verify(record).players == 1
    for forged in ({"relaxed": False}, {"player_count": 2, "offset": 0}):
        with pytest.raises(InvalidRecord):
            verify(record | forged)


@pytest.mark.slow
async def test_hints_replays_and_a_review_follow_what_was_taken_back(club):
    await club.stock_known_deals(1)
    ada = await club.connect("Ada")
    code, _ = await deal(ada, game="klondike", winnable=True)
    moves = ["d", "d", "u", "u", *first_moves(KLONDIKE, 3), "d", "u"]
    for seq, move in enumerate(moves):
        board = await ada.play(code, [move], seq)
        if seq < 4:
            assert (await ada.ok("hint", race=code))["move"] in board["legal"]
    await ada.ok("resign", race=code)

    replay = await ada.ok("replay", race=code, player=ada.player)
    assert replay["frames"][-1]["view"] == board["view"]
    brought = await ada.ok("replay_record", record=await club.record(code), player=ada.player)
    assert brought["frames"] == replay["frames"]
    assert (await ada.patiently("review", race=code))["winnable_until"] == len(moves)
    line = await ada.ok("replay_review", race=code)
    assert line["frames"][-1]["view"]["score"] == 52


@pytest.mark.slow
async def test_open_ones_cost_nothing_lock_nobody_out_and_go_with_an_erase(club, monkeypatch):
    monkeypatch.setattr(limits, "RACES_PER_PLAYER", 2)
    monkeypatch.setattr(limits, "RACES_PER_CONNECTION", 2)
    await club.restart(rate_limits=True)
    site, ada, codes = club.server.site, await club.connect("Ada"), []
    for _ in range(RELAXED_GAMES_PER_PLAYER):
        club.wait(1)
        codes.insert(0, (await deal(ada, game="golf"))[0])
    assert (await ada.ask("create", relaxed=True))["reason"] == "too_many_relaxed_games"
    assert await outages.clocks_began(site.db) is None
    lobbies = [await club.lobby(ada), await club.lobby(ada)]
    assert [race["race"] for race in (await ada.ok("history", relaxed=True))["races"]] == codes

    async def holds_only_the_lobbies():
        gc.collect()
        return set(site.get(Rooms).codes()) == set(lobbies)

    await eventually(holds_only_the_lobbies)
    await ada.ok("erase_me", player=ada.player)

    async def are_finished():
        return {(await club.stored(code)).state for code in codes} == {"finished"}

    await eventually(are_finished)


class Relaxer(workload.Player):
    async def create(self):
        await self._connect()
        rules = random_rules(self.rng)
        options = rules.options.as_dict() | {"undo": True}
        race = await self._ask("create", game=rules.game, options=options, relaxed=True)
        self.world.races.append(race["race"])

    async def _move(self):
        boards = [board for board in self.boards.values() if board["view"]["undo"]]
        if not boards or self.rng.random() < 0.7:
            return await super()._move()
        board = self.rng.choice(boards)
        self.last_move = {"race": board["race"], "seq": board["seq"], "moves": ["u"]}
        return await self._retry()


class RelaxedWorld(workload.World):
    async def _finished(self, code):
        self.now += WAIT_MS
        return await super()._finished(code)


@pytest.mark.slow
async def test_the_promises_hold_in_the_simulation(db, monkeypatch, caplog):
    monkeypatch.setattr(workload, "ROUNDS", 48)
    monkeypatch.setattr(workload, "RESTARTS", 2)
    monkeypatch.setattr(workload, "Player", Relaxer)
    history = await RelaxedWorld(db, seed=0).run()
    for checker in checkers.CHECKERS:
        if checker is not checkers.a_clock_stops_for_an_outage_and_for_nothing_else:
            checker(history)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    assert any("d u" in " ".join(it["players"][0]["moves"]) for it in history.records.values())

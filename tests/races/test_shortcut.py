"""The usual move passes the connection's task by, and nobody can tell but by its cost."""

import asyncio
import json
import random

import pytest

from soliracer_engine import GAMES, deal
from soliracer_server.core import limits
from soliracer_server.db.database import Unavailable
from soliracer_server.db.steps import Step
from soliracer_server.net.budgets import Budgets
from soliracer_server.races.live.rooms import Rooms
from soliracer_server.races.moves import playing
from soliracer_server.races.outages import Outages
from soliracer_server.races.store import attempts
from tests.support.club import KLONDIKE
from tests.support.watching import eventually


@pytest.fixture
def long_way(monkeypatch):
    """The `seq` of each move that went to the task."""
    seqs, play = [], playing.play

    def noting(site, room, player, seq, *more, **named):
        seqs.append(seq)
        return play(site, room, player, seq, *more, **named)

    monkeypatch.setattr(playing, "play", noting)
    return seqs


class Gate:
    """Holds up the commits of moves until it is opened, and fails them with `error`."""

    def __init__(self, club, monkeypatch):
        self.reached, self.opened, self.error = asyncio.Event(), asyncio.Event(), None
        self.advance = club.server.site.db.advance
        monkeypatch.setattr(club.server.site.db, "advance", self._advance)

    async def _advance(self, steps):
        self.reached.set()
        await self.opened.wait()
        refused = await self.advance(steps)
        if error := self.error:
            self.error = None
            raise error
        return refused


async def racing(club, lean=True):
    ada = await club.connect("Ada", lean=lean)
    code = await club.race(ada)
    await club.server.site.get(Outages).catch_up()
    return ada, code


def replies(wire):
    return [message for message in map(json.loads, wire.frames) if "id" in message]


@pytest.mark.parametrize("lean", [True, False])
async def test_only_the_move_that_ends_a_game_takes_the_long_way(club, long_way, lean):
    ada, code = await racing(club, lean)
    for seq, move in enumerate(KLONDIKE["moves"]):
        board = await ada.ok("move", race=code, seq=seq, moves=[move])
    assert (board["status"], long_way) == ("won", [seq])
    assert ada.boards.partials == (seq if lean else 0)


@pytest.mark.slow
async def test_a_lean_board_is_the_whole_one_in_every_game(club):
    ada, rng = await club.connect("Ada", lean=True), random.Random(0)
    twin = await club.again(ada)
    for game in GAMES:
        code, position = await club.race(ada, game=game, seed="lean"), deal(game, "lean")
        await twin.ok("join", race=code)
        before = ada.boards.partials
        for seq in range(25):
            move = rng.choice(position.legal_moves() + ["u"] * position.view.undo)
            position, board = position.play(move), await ada.play(code, [move], seq)
            whole = await twin.event("board", race=code, seq=seq + 1)
            assert board == whole | {"id": board["id"]}
            if position.status != "playing":
                break
        assert ada.boards.partials - before >= seq
        await ada.ask("resign", race=code)


async def test_a_retry_is_whole_and_so_is_a_first_move_on_a_new_connection(club):
    ada, code = await racing(club)
    for _ in range(2):
        await ada.play(code, ["d"])
    again = await club.connect(token=ada.token, lean=True)
    await again.play(code, ["d"], 1)
    assert (ada.boards.partials, again.boards.partials) == (1, 0)
    await again.play(code, ["d"], 2)
    assert again.boards.partials == 1


async def test_the_reply_is_whole_once_a_clock_has_moved(club):
    ada, code = await racing(club)
    rooms = club.server.site.get(Rooms)
    room = rooms.loaded(code)
    room.leaderboard.attempts[ada.player].ends_at += 5000
    room.send_board(ada.player, await rooms.board(room, ada.player))
    moved = await ada.event("board", seq=0)
    assert (await ada.play(code, ["d"]))["ends_at"] == moved["ends_at"]
    assert ada.boards.partials == 0


async def test_what_comes_during_a_commit_is_answered_after_it(club, monkeypatch, long_way):
    ada, code = await racing(club)
    gate, answered = Gate(club, monkeypatch), len(replies(ada))
    ids = [await ada.send("move", race=code, seq=0, moves=["d"])]
    await gate.reached.wait()
    ids += [await ada.send("ping"), await ada.send("move", race=code, seq=1, moves=["d"])]
    await (await ada.socket.ping())
    assert len(replies(ada)) == answered
    gate.opened.set()
    assert (await ada.reply_to(ids[-1]))["seq"] == 2
    assert ([each["id"] for each in replies(ada)[answered:]], long_way) == (ids, [1])


async def test_a_move_that_the_database_refuses_is_judged_again(club, monkeypatch, long_way):
    ada, code = await racing(club)
    gate = Gate(club, monkeypatch)
    asked = await ada.send("move", race=code, seq=0, moves=["d"])
    await gate.reached.wait()
    attempt = await attempts.get(club.server.site.db, code, ada.player)
    await gate.advance([Step(attempt.id, 0, 1, "d", 0, 0, 0, 0, "playing")])
    gate.opened.set()
    assert ((await ada.reply_to(asked))["seq"], long_way, ada.boards.partials) == (1, [0], 0)


@pytest.mark.parametrize("error", [Unavailable("gone"), ZeroDivisionError()])
async def test_a_commit_of_unknown_outcome_shows_no_card_and_applies_once(club, monkeypatch, error):
    ada, code = await racing(club)
    gate = Gate(club, monkeypatch)
    gate.error = error
    gate.opened.set()
    assert await ada.refused("move", race=code, seq=0, moves=["d"]) == "unavailable"
    assert (await ada.play(code, ["d"]))["seq"] == 1
    assert (await ada.play(code, ["d"], 1))["seq"] == 2
    assert club.server.site.metrics.registry.get_sample_value("soliracer_faults_total") == (
        not isinstance(error, Unavailable)
    )
    await club.restart()  # The fixture allows its last server no fault.


async def test_a_connection_that_closes_during_a_commit_is_let_go_after_it(club, monkeypatch):
    ada, code = await racing(club)
    gate, site = Gate(club, monkeypatch), club.server.site
    room = site.get(Rooms).loaded(code)
    await ada.send("move", race=code, seq=0, moves=["d"])
    await gate.reached.wait()
    await ada.close()
    gate.opened.set()
    await eventually(lambda: not site.peers)
    assert room.leaderboard.attempts[ada.player].seq == 1
    assert not (room.games or room.committing or room.followers)


async def test_a_move_past_the_rate_waits_on_the_long_way(club, monkeypatch, long_way):
    monkeypatch.setattr(limits, "MOVES_PER_PLAYER", limits.Rate(per_s=0.001, burst=2))
    await club.restart(rate_limits=True)
    ada, code = await racing(club)
    for seq in (0, 1):
        await ada.play(code, ["d"], seq)
    await ada.send("move", race=code, seq=2, moves=["d"])
    bucket = club.server.site.throttle(limits.MOVES_PER_PLAYER, "moves").bucket(ada.player)
    await eventually(lambda: bucket.wait_s() > 1500)
    assert club.server.site.get(Rooms).loaded(code).games[ada.player].seq == 2
    assert long_way == []


async def test_only_a_move_on_a_game_in_memory_is_free(club, monkeypatch):
    await club.restart(rate_limits=True)
    ada, code = await racing(club)
    budgets, charged = club.server.site.get(Budgets), []
    run = budgets.run
    monkeypatch.setattr(budgets, "run", lambda *args: charged.append(args) or run(*args))
    await ada.play(code, ["d", "d", "d"])
    assert not charged
    await ada.play(code, ["d"])
    assert await ada.refused("move", race=code, seq=9, moves=["d"]) == "bad_seq"
    assert len(charged) == 2

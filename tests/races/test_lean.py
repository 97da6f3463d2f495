"""A lean connection comes to hold the very table that a whole one does."""

import json
import random
import time
from math import inf
from types import SimpleNamespace

import pytest

from soliracer_client import Standings, connect
from soliracer_server.core import limits
from soliracer_server.races import lobby
from soliracer_server.races.live import room, standings
from soliracer_server.races.live.rooms import Rooms
from tests.leagues.running import found, play_today
from tests.support.club import KLONDIKE, first_moves
from tests.support.lean import tables
from tests.support.watching import eventually


async def lean_twin(club, wire):
    return await club.connect(token=wire.token, lean=True)


def table(wire):
    return list(tables(map(json.loads, wire.frames)))[-1][1]


@pytest.fixture
def crowded(monkeypatch):
    monkeypatch.setattr(standings, "LARGE_AUDIENCE", 0)


@pytest.mark.slow
@pytest.mark.parametrize("top_rows", [50, 2])
async def test_lean_and_whole_agree_whatever_happens(club, monkeypatch, top_rows):
    monkeypatch.setattr(room, "TOP_ROWS", top_rows)
    monkeypatch.setattr(standings, "MOVES_INTERVAL_S", 0.4)
    rng, players = random.Random(top_rows), await club.players(*"ABCDE")
    code = (await players[0].ok("create", mode="open", game="klondike", seed=KLONDIKE["seed"]))[
        "race"
    ]
    twins, seqs = [await lean_twin(club, player) for player in players], {}
    for wire in (*players, *twins):
        await wire.ok("watch", race=code)
    for number in range(9):
        for player in rng.sample(players, 2):
            if player not in seqs:
                await player.ok("start", race=code)
            seq = seqs.get(player, 0)
            club.wait(1)
            board = await player.play(code, KLONDIKE["moves"][seq : seq + rng.randint(1, 14)], seq)
            seqs[player] = board["seq"]
        if number % 4 == 0:
            await rng.choice(twins).ok("watch", race=code)
            await rng.choice(players).ok("rename", name=f"New {number}")
        await eventually(lambda: agree(players, twins, seqs))
    assert all(any(event.get("partial") for event in twin.events) for twin in twins)
    assert not any("partial" in event for player in players for event in player.events)


def agree(players, twins, seqs):
    def is_current(player):
        own = [row["moves"] for row in table(player) if row["player"] == player.player]
        return player not in seqs or own == [seqs[player]]

    return all(map(is_current, players)) and [*map(table, players)] == [*map(table, twins)]


async def test_a_score_goes_at_once_while_a_count_of_moves_waits(club, monkeypatch):
    ada, bo = await club.players("Ada", "Bo")
    code = await club.race(ada, bo)
    watcher = await lean_twin(club, await club.connect("Cy"))
    await watcher.ok("watch", race=code)
    await bo.play(code, ["d"])
    await watcher.event("standings")
    monkeypatch.setattr(standings, "MOVES_INTERVAL_S", 3600)
    await bo.play(code, ["d"], 1)
    await ada.play(code, first_moves(KLONDIKE, 1))
    event = await watcher.event(
        "standings", lambda e: any(row.get("score") for row in e["standings"])
    )
    assert event["partial"]
    assert not any("name" in row for row in event["standings"])


async def test_changes_held_behind_a_request_are_not_laid_over_its_newer_table(club, monkeypatch):
    monkeypatch.setattr(standings, "MOVES_INTERVAL_S", 0.01)
    ada = await club.connect("Ada")
    code, moves = await club.race(ada), first_moves(KLONDIKE, 3)
    slow, other = [await club.connect(name, lean=True) for name in ("Bo", "Cy")]
    for wire in (slow, other):
        await wire.ok("watch", race=code)

    async def play_to(count, seq, *hearers):
        await ada.play(code, moves[seq:count], seq)
        for wire in hearers:
            await wire.event("standings", lambda e: e["standings"][0]["moves"] == count)

    async def play_meanwhile(*_):
        await play_to(2, 1, other)
        await ada.play(code, moves[2:], 2)

    await play_to(1, 0, slow, other)
    monkeypatch.setattr(lobby, "follow", play_meanwhile)
    await slow.ok("watch", race=code)
    await slow.event("standings", lambda e: e["standings"][0].get("score") == 3)
    counts = [rows[0]["moves"] for _, rows in tables(map(json.loads, slow.frames))]
    assert counts == sorted(counts)


async def test_the_python_client_is_lean_and_hands_on_whole_tables(club):
    ada = await club.connect("Ada")
    code = await club.race(ada)
    async with connect(club.server.url, name="Bo") as bo:
        await bo.watch(code)
        assert any(peer.is_lean for peer in club.server.site.peers)
        seq = 0
        for score in (1, 2):
            seq = (await ada.play(code, first_moves(KLONDIKE, score)[seq:], seq))["seq"]
            async for event in bo.events():
                if isinstance(event, Standings) and event.standings[0].score == score:
                    break
            assert (event.standings[0].name, event.standings[0].moves) == ("Ada", seq)


async def test_a_row_that_loses_a_field_goes_whole(club):
    ada, bo = await club.players("Ada", "Bo")
    code = await club.race(ada, bo, seed=None, rated=True)
    twin = await lean_twin(club, ada)
    await twin.ok("watch", race=code)
    for player in (ada, bo):
        await player.ok("resign", race=code)
    await twin.event("standings", lambda e: any("rating" in row for row in e["standings"]))
    await bo.send("erase_me", player=bo.player)
    await twin.event("standings", lambda e: "Erased player" in str(e))
    await ada.ok("rematch", race=code)
    event = await twin.event("standings", lambda e: "partial" not in e and "Erased" in str(e))
    assert sorted("rating" in row for row in event["standings"]) == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize("lean", [True, False])
@pytest.mark.parametrize("sends_at_once", [50, 1])
async def test_a_large_audience_gets_every_score_and_count(
    club, crowded, monkeypatch, lean, sends_at_once
):
    monkeypatch.setattr(standings, "SENDS_AT_ONCE", sends_at_once)
    monkeypatch.setattr(standings, "MOVES_INTERVAL_S", inf)
    ada, bo = await club.connect("Ada", lean=True), await club.connect("Bo", lean=lean)
    code, seq = await club.race(ada, bo), 0
    for score in (1, 2):
        seq = (await ada.play(code, first_moves(KLONDIKE, score)[seq:], seq))["seq"]
        await eventually(lambda score=score: table(bo)[0]["score"] == score)
    await bo.play(code, ["d"])
    monkeypatch.setattr(standings, "MOVES_INTERVAL_S", 0)
    await eventually(lambda: table(ada)[1]["moves"] == 1 and table(ada) == table(bo))
    assert table(ada) == (await ada.ok("watch", race=code))["standings"]


@pytest.mark.parametrize("audience", [2, 10_000])
@pytest.mark.parametrize("whole", [0, 1])
def test_in_a_crowd_a_score_is_due_by_the_last_round_within_its_second(audience, whole):
    crowd = SimpleNamespace(followers=range(audience), whole_followers=range(whole), has_news=True)
    crowd.urgent_since = crowd.standings_sent_at = crowd.uncounted_since = 0.0
    assert not standings._is_due(crowd, standings.ROUNDS_APART_S, is_large=True)
    assert standings._is_due(crowd, 1 - 2 * standings.INTERVAL_S, is_large=True)


async def test_each_count_of_moves_has_its_own_wait_and_a_ripe_one_joins_a_score(club, monkeypatch):
    monkeypatch.setattr(standings, "MOVES_INTERVAL_S", 1000)
    ada, bo, cy = [await club.connect(name, lean=True) for name in ("Ada", "Bo", "Cy")]
    code = await club.race(ada, bo, cy)
    held = club.server.site.get(Rooms).loaded(code)
    seq = (await ada.play(code, first_moves(KLONDIKE, 1)))["seq"]  # So that the ranks then stay.
    await eventually(lambda: len(held.in_step) == 3 and not held.has_news)

    def counts():
        return {row["name"]: row["moves"] for row in table(ada)}

    for player in (bo, cy):
        await player.play(code, ["d"])
    held.uncounted[bo.player] -= 900
    seq = (await ada.play(code, first_moves(KLONDIKE, 2)[seq:], seq))["seq"]
    await eventually(lambda: table(ada)[0]["score"] == 2)
    assert counts() == {"Ada": seq, "Bo": 1, "Cy": 0}
    held.uncounted_since = held.uncounted[cy.player] = held.uncounted[cy.player] - 1000
    await eventually(lambda: counts()["Cy"] == 1)


async def test_a_blind_players_own_row_does_not_wait_for_a_rivals_score(club, monkeypatch):
    monkeypatch.setattr(standings, "MOVES_INTERVAL_S", inf)
    ada = await club.connect("Ada", lean=True)
    league = await found(club, ada, blind=True)
    code = (await ada.ok("daily", league=league["league"]))["race"]
    await ada.ok("start", race=code)
    await ada.event("standings", lambda event: event["standings"], hidden=True)
    for seq in (0, 1):
        await ada.play(code, ["d"], seq)
        await eventually(lambda seq=seq: table(ada)[0]["moves"] == seq + 1)


@pytest.mark.slow
async def test_a_blind_league_hides_rivals_from_a_lean_crowd(club, crowded):
    ada, bo = [await club.connect(name, lean=True) for name in ("Ada", "Bo")]
    league = await found(club, ada, bo, blind=True)
    code = (await bo.ok("daily", league=league["league"]))["race"]
    await bo.ok("start", race=code)
    await play_today(ada, league, 3)
    await eventually(lambda: len(table(ada)) == 2)
    await bo.play(code, first_moves(KLONDIKE, 1))
    await eventually(lambda: table(ada)[1]["score"] == table(bo)[0]["score"] == 1)
    assert not any(ada.player in frame for frame in bo.frames if '"standings"' in frame)
    await bo.ok("resign", race=code)
    await eventually(lambda: table(bo) == table(ada))


@pytest.mark.slow
async def test_the_python_client_keeps_host_online_through_partial_events(club, monkeypatch):
    monkeypatch.setattr(limits, "AWAY_S", 0)
    ada, bo = await club.players("Ada", "Bo")
    code, seq = await club.race(ada, bo), 0
    async with connect(club.server.url, name="Cy") as cy:
        await cy.watch(code)
        # After each change of the host's presence, one whole event and then a partial one.
        for score in (1, 2, 3, 4):
            if score == 3:
                await ada.close()
                await bo.event("standings", host_online=False)
            seq = (await bo.play(code, first_moves(KLONDIKE, score)[seq:], seq))["seq"]
            async for event in cy.events():
                if isinstance(event, Standings) and event.standings[0].score == score:
                    break
            assert event.host_online == (score < 3)


async def test_a_host_who_blinks_during_a_round_is_not_left_away(club):
    ada, bo = [await club.connect(name, lean=True) for name in ("Ada", "Bo")]
    code = await club.lobby(ada, bo)
    await bo.event("standings")
    held = club.server.site.get(Rooms).loaded(code)
    held.in_step.clear()
    update = standings._Update(held, time.monotonic())
    held.is_online = lambda player: False
    list(update.send())
    del held.is_online
    await bo.ok("ready", race=code, ready=True)
    await eventually(lambda: table(bo)[1]["ready"])
    assert [event["host_online"] for event in bo.events if "host_online" in event][-1]

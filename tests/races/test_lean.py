"""A lean connection comes to hold the very table that a whole one does."""

import json
import random

import pytest

from soliracer_client import Standings, connect
from soliracer_server.races.live import room, standings
from tests.support.club import KLONDIKE, first_moves
from tests.support.lean import tables
from tests.support.watching import eventually


async def lean_twin(club, wire):
    return await club.connect(token=wire.token, lean=True)


def table(wire):
    return list(tables(map(json.loads, wire.frames)))[-1][1]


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

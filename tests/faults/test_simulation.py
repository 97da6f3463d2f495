"""The workload, and then the checkers. SIMULATION_SEEDS=100 runs that many."""

import os
from copy import deepcopy

import pytest

from tests.faults import checkers
from tests.faults.workload import History, Said, World


@pytest.mark.parametrize("seed", range(int(os.environ.get("SIMULATION_SEEDS", 1))))
async def test_the_promises_hold_through_drops_retries_outages_and_deadlines(db, seed, caplog):
    world = World(db, seed)
    history = await world.run()
    assert world.replies.keys() == {"partial", "whole"}
    for checker in checkers.CHECKERS:
        checker(history)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]

    errors = {said.message.get("code") for said in history.said}
    assert {"illegal_move", "not_running", "not_allowed"} <= errors
    for spoil, checker in SPOILED.items():
        spoiled = History(list(history.said), deepcopy(history.records))
        spoil(spoiled, *longest_game(spoiled))
        with pytest.raises((AssertionError, ValueError)):
            checker(spoiled)


def longest_game(history):
    games = [(record, row) for record in history.records.values() for row in record["players"]]
    return max(games, key=lambda game: len(game[1]["moves"]))


def add_a_point(history, record, row):
    row["score"] += 1


def lose_moves(history, record, row):
    del row["moves"][1:]


def show_a_wrong_score(history, record, row):
    shown = {"player": row["player"], "moves": len(row["moves"]), "score": row["score"] + 1}
    event = {"type": "standings", "race": record["race"], "standings": [shown]}
    history.said.append(Said(row["ends_at"], row["player"], True, event))


def apply_twice(history, record, row):
    row["moves"] *= 2
    row["elapsed_ms"] *= 2


def count_a_late_move(history, record, row):
    row["elapsed_ms"][-1] = row["ends_at"] - row["started_at"]


def let_clocks_run_in_an_outage(history, record, row):
    """As the players would see it: one more, for which no clock has moved."""
    for place, said in reversed(list(enumerate(history.said))):
        if said.message.get("type") == "board" and said.message["status"] == "playing":
            outage = {"type": "outage", "began_at": said.now - 5000, "ended_at": said.now}
            history.said.insert(place, Said(said.now, None, True, outage))


def extend_the_clock(history, record, row):
    history.said[:] = [said for said in history.said if said.message.get("type") != "outage"]


def leak_the_seed(history, record, row):
    history.said.insert(0, Said(row["started_at"], row["player"], True, {"x": record["seed"]}))


# A checker that cannot fail proves nothing.
SPOILED = {
    add_a_point: checkers.stored_scores_equal_replayed_ones,
    lose_moves: checkers.every_board_shows_its_own_players_stored_moves,
    show_a_wrong_score: checkers.every_row_shows_a_stored_position,
    apply_twice: checkers.every_move_was_sent_for_its_seq_before_its_deadline,
    count_a_late_move: checkers.every_move_was_sent_for_its_seq_before_its_deadline,
    extend_the_clock: checkers.a_clock_stops_for_an_outage_and_for_nothing_else,
    let_clocks_run_in_an_outage: checkers.a_clock_stops_for_an_outage_and_for_nothing_else,
    leak_the_seed: checkers.no_secret_leaves_early,
}

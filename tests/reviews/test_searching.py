import random
from functools import reduce

import pytest

from soliracer_engine import deal
from soliracer_server.reviews.searching import review_game
from tests.reviews.losing import position_after
from tests.support.club import KLONDIKE
from tests.support.vectors import WINS

# As the solver's lines are: with no undo.
LINE = reduce(lambda line, move: line[:-1] if move == "u" else [*line, move], KLONDIKE["moves"], [])


def review(moves, options=None, solution=(), budget_s=0.0):
    options = position_after([], options).rules.options
    return review_game("klondike", options, KLONDIKE["seed"], moves, list(solution), budget_s)


def test_the_stored_line_proves_a_game_that_kept_to_it_without_any_search():
    assert review(LINE[:30], solution=LINE) == (30, LINE[30:])
    assert review(LINE[:30]) == (None, [])


def test_a_slip_that_can_be_undone_loses_nothing():
    seq, slip = next(
        (seq, move)
        for seq in range(len(LINE))
        for move in position_after(LINE[:seq]).legal_moves()
        if move != LINE[seq] and position_after([*LINE[:seq], move]).view.undo
    )
    assert review([*LINE[:seq], slip], solution=LINE) == (seq + 1, ["u", *LINE[seq:]])
    assert review([*LINE[:seq], slip, "u"], solution=LINE) == (seq + 2, LINE[seq:])
    assert review([*LINE[:seq], slip], {"undo": False}, LINE) == (seq, LINE[seq:])


def test_the_search_finds_a_win_from_the_end_of_a_game_that_was_given_up():
    until, line = review(LINE[:-25], budget_s=5)
    assert until == len(LINE) - 25
    assert position_after(LINE[:until] + line).status == "won"


@pytest.mark.parametrize("game", WINS)
def test_whatever_is_played_the_line_wins_and_the_mark_is_no_earlier_than_is_known(game):
    win, rng = WINS[game], random.Random(game)
    good = len(win["moves"]) // 2
    positions, moves = [deal(game, win["seed"], win["options"])], []
    while len(moves) < good + 60 and (position := positions[-1]).status == "playing":
        choices = position.legal_moves() + ["u"] * position.view.undo
        moves.append(win["moves"][len(moves)] if len(moves) < good else rng.choice(choices))
        positions.append(position.play(moves[-1]))
    options = positions[0].rules.options
    until, line = review_game(game, options, win["seed"], moves, win["moves"], 0.2)
    assert until >= good
    position = positions[until]
    for move in line:
        position = position.play(move)
    assert position.status == "won"

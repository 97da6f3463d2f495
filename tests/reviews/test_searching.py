import math
import random
from functools import reduce

import pytest

from soliracer_engine import deal
from soliracer_engine.bots import BOTS
from soliracer_engine.bots.turn import turn_at
from soliracer_engine.solver import solve_within
from soliracer_server.reviews.lines import needed_first, rejoined, wins
from soliracer_server.reviews.searching import Budget, Finding, _Review, review_game
from tests.reviews.losing import position_after
from tests.support.club import KLONDIKE
from tests.support.vectors import WINS

# As the solver's lines are: with no undo.
LINE = reduce(lambda line, move: line[:-1] if move == "u" else [*line, move], KLONDIKE["moves"], [])


def review(moves, options=None, solution=(), budget_s=0.0):
    options = position_after([], options).rules.options
    return review_game(
        "klondike", options, KLONDIKE["seed"], moves, list(solution), Budget(budget_s, 0)
    )


def test_the_stored_line_proves_a_game_that_kept_to_it_without_any_search():
    assert review(LINE[:30], solution=LINE) == (
        30,
        needed_first(position_after(LINE[:30]), LINE[30:]),
    )
    assert review(LINE[:30]) == (None, [])


def slips():
    """Moves off the line that can be undone."""
    for seq in range(len(LINE)):
        position = position_after(LINE[:seq])
        for move in position.legal_moves():
            if move != LINE[seq] and position.play(move).view.undo:
                yield seq, move, rejoined(position.play(move), move, LINE[seq:]) is not None


def test_a_slip_that_can_be_undone_loses_nothing():
    seq, slip = next((seq, move) for seq, move, harmless in slips() if not harmless)
    until, line = review([*LINE[:seq], slip], solution=LINE)
    assert (until, line[0]) == (seq + 1, "u")
    assert review([*LINE[:seq], slip, "u"], solution=LINE).winnable_until == seq + 2
    assert review([*LINE[:seq], slip], {"undo": False}, LINE).winnable_until == seq


def test_a_move_that_was_only_early_is_not_blamed():
    seq, early = next((seq, move) for seq, move, harmless in slips() if harmless)
    assert review([*LINE[:seq], early], {"undo": False}, LINE).winnable_until == seq + 1


def test_a_line_begins_with_no_move_that_could_wait_until_after_the_draw():
    start = deal("forty-thieves-3", WINS["forty-thieves-3"]["seed"])
    whole = WINS["forty-thieves-3"]["moves"]
    whole = reduce(lambda line, move: line[:-1] if move == "u" else [*line, move], whole, [])
    line = needed_first(start, whole)
    assert wins(start, line)
    draw = line.index("d")
    assert draw < whole.index("d")
    for at in range(draw):
        assert not wins(start, [*line[:at], *line[at + 1 : draw + 1], line[at], *line[draw + 1 :]])


@pytest.mark.slow
def test_the_mark_is_no_earlier_than_a_win_by_hints_that_the_solver_missed():
    position, greedy, moves = deal("forty-thieves-3", "forty-thieves-3-089"), BOTS["greedy"](), []
    options = position.rules.options
    while len(moves) < 168:
        moves.append(greedy(turn_at(position, len(moves))))
        position = position.play(moves[-1])
    review = _Review(deal("forty-thieves-3", "forty-thieves-3-089", options), moves, 0)
    review.best = Finding(161, [])
    review.follow_hints(math.inf)
    assert review.best.winnable_until == 168
    assert wins(position, review.best.line)


@pytest.mark.parametrize("game", ["freecell", "golf", "pyramid", "spider-1"])
def test_a_game_of_another_family_is_reviewed(game):
    position, greedy, moves = deal(game, "2"), BOTS["greedy"](), []
    positions = [position]
    while len(moves) < 12 and (move := greedy(turn_at(positions[-1], len(moves)))):
        moves.append(move)
        positions.append(positions[-1].play(move))
    known = solve_within(position, 4000)
    assert known.won
    solution, options = list(known.moves), position.rules.options
    until, line = review_game(game, options, "2", moves, solution, Budget(0.1, 0.1))
    assert wins(positions[until], line)


def test_the_search_finds_a_win_from_the_end_of_a_game_that_was_given_up():
    until, line = review(LINE[:-25], budget_s=5)
    assert until == len(LINE) - 25
    assert position_after(LINE[:until] + line).status == "won"


@pytest.mark.slow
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
    until, line = review_game(game, options, win["seed"], moves, win["moves"], Budget(0.1, 0.1))
    assert until >= good
    position = positions[until]
    for move in line:
        position = position.play(move)
    assert position.status == "won"

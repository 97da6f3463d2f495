"""`imagine` keeps what has been seen, and learns nothing else."""

import random

import pytest

from soliracer_engine import RulesError, deal, imagine
from tests.engine.boards import after


def views_of_a_pass(position):
    views = []
    while position.view.stock:
        views.append(position.view)
        position = position.play("d")
    return views, position


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("seed", "abc")
def test_the_stock_is_known_from_the_first_redeal_on(seed, draw):
    rng, position, seen, redealt = (
        random.Random(seed),
        deal("klondike", seed, {"draw": draw}),
        [],
        0,
    )
    while len(seen) < 150:
        guess = imagine(position.rules, position.view, random.Random(1), seen=seen)
        if redealt:
            assert guess.stock == position.stock
            assert sorted(sum(guess.face_down, ())) == sorted(sum(position.face_down, ()))
        else:
            assert guess.stock == imagine(position.rules, position.view, random.Random(1)).stock
        seen.append(position.view)
        moves = position.legal_moves()
        move = rng.choice([*moves, *moves[-1:] * 3])
        position, redealt = position.play(move), redealt + (move == "r")
    assert redealt > 1


@pytest.mark.parametrize("requests", ["w-f r", "w-f r d", "w-f, u r d"])
def test_one_request_may_change_the_waste_and_redeal(requests):
    passes = (views_of_a_pass(deal("klondike", str(number))) for number in range(100))
    seen, now = next(each for each in passes if "w-f" in each[1].legal_moves())
    for moves in requests.split(","):
        seen, now = [*seen, now.view], after(now, moves)
    assert imagine(now.rules, now.view, seen=seen).stock == now.stock


@pytest.mark.parametrize("moves", ["r", "r d"])
def test_the_views_of_another_game_are_refused(moves):
    _, own = views_of_a_pass(deal("klondike", "own"))
    _, other = views_of_a_pass(deal("klondike", "other"))
    with pytest.raises(RulesError, match="every earlier view of this game"):
        imagine(own.rules, after(own, moves).view, seen=[other.view])

from collections import Counter

import pytest

from soliracer_engine import deal
from soliracer_seeds import GRADES, unfiltered, winnable
from soliracer_seeds.build import WINNABLE_GAMES, find_win
from tests.engine.boards import after


@pytest.mark.parametrize("game", ["forty-thieves-3", "triple-left"])
def test_each_mission_game_has_200_seeds_that_never_change(game):
    assert unfiltered(game) == tuple(f"{game}-{number:03}" for number in range(1, 201))


@pytest.mark.parametrize("game", WINNABLE_GAMES)
def test_every_line_wins(game):
    assert len({entry.seed for entry in winnable(game)}) == 60
    for entry in winnable(game):
        assert after(deal(game, entry.seed), entry.moves).status == "won"


@pytest.mark.parametrize("game", WINNABLE_GAMES)
def test_grades_are_thirds_by_work(game):
    book = sorted(winnable(game), key=lambda entry: (GRADES.index(entry.grade), entry.work))
    assert Counter(entry.grade for entry in book) == dict.fromkeys(GRADES, 20)
    assert [entry.work for entry in book] == sorted(entry.work for entry in book)


@pytest.mark.parametrize("game", WINNABLE_GAMES)
def test_the_books_are_what_todays_solver_finds(game):
    for entry in winnable(game)[:30:10]:
        assert find_win(game, entry.seed) == (entry.work, entry.moves), "run `soliracer books`"


@pytest.mark.parametrize("game", ["forty-thieves", "", "../books/triple-left", "a\0b"])
def test_anything_else_has_no_book(game):
    assert unfiltered(game) == winnable(game) == ()

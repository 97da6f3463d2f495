from collections import Counter
from hashlib import sha256

import msgspec
import pytest

from soliracer_engine import GAMES, deal
from soliracer_seeds import GRADES, WinnableDeal, build, unfiltered, winnable
from soliracer_seeds.book import FOLDER
from tests.engine.boards import after


@pytest.mark.parametrize("game", ["forty-thieves-3", "triple-left"])
def test_each_mission_game_has_200_seeds_that_never_change(game):
    assert unfiltered(game) == tuple(f"{game}-{number:03}" for number in range(1, 201))


@pytest.mark.parametrize("game", GAMES)
def test_every_line_wins(game):
    assert len({entry.seed for entry in winnable(game)}) == 60
    for entry in winnable(game):
        assert after(deal(game, entry.seed), entry.moves).status == "won"


@pytest.mark.parametrize("game", GAMES)
def test_grades_are_thirds_by_work(game):
    book = sorted(winnable(game), key=lambda entry: (GRADES.index(entry.grade), entry.work))
    assert Counter(entry.grade for entry in book) == dict.fromkeys(GRADES, 20)
    assert [entry.work for entry in book] == sorted(entry.work for entry in book)


def test_released_books_keep_their_seeds_and_grades():
    games = "forty-thieves-3", "triple-left", "klondike"
    text = " ".join(f"{entry.seed}:{entry.grade}" for game in games for entry in winnable(game))
    assert sha256(text.encode()).hexdigest()[:16] == "e2dcbf13f1186543"


@pytest.mark.parametrize("game", GAMES)
def test_a_rebuild_writes_the_same_bytes(game):
    for name, content in build.book_files(game).items():
        assert (FOLDER / name).read_bytes() == content


def test_a_larger_book_goes_on_from_the_published_one():
    [content] = build.book_files("tripeaks", 63).values()
    larger = msgspec.json.Decoder(WinnableDeal).decode_lines(content)
    published = {entry.seed for entry in winnable("tripeaks")}
    added = [entry for entry in larger if entry.seed not in published]
    assert len(added) == 3
    for entry in added:
        assert entry.seed > max(published)
        assert after(deal("tripeaks", entry.seed), entry.moves).status == "won"


@pytest.mark.parametrize("game", ["chess", "", "../books/triple-left", "a\0b"])
def test_anything_else_has_no_book(game):
    assert unfiltered(game) == winnable(game) == ()

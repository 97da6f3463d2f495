"""What the page shows ahead of the server, and what becomes of moves that get no answer."""

import random

import pytest

from soliracer_engine import GAMES
from tests.board.page import CLOCK_MS
from tests.support.vectors import WINS

LEFT = ("triple-left", "triple-left-012")


def test_keys_can_be_typed_far_ahead_of_the_server(open_page):
    win = WINS["triple-left"]
    page = open_page(win["game"], win["seed"])
    for move in win["moves"][:80]:
        page.type_move(move)
    assert page.settle().split() == win["moves"][:80]


def test_unsent_moves_outlive_a_reload(open_page):
    page = open_page(*LEFT)
    page.online = False
    for _ in range(3):
        page.tap("s")
    page.reload()
    assert len(page.view["waste"]) == 9
    page.online = True
    assert page.settle() == "d d d"
    page.reload()
    assert page.state["pendingMoves"] == 0


def test_the_board_stops_with_the_clock_and_says_what_came_too_late(open_page):
    page = open_page(*LEFT)
    page.online = False
    page.tap("t4")
    assert page.view["score"] == 1
    page.wait(CLOCK_MS)
    page.do("tick")
    page.tap("t7")
    assert (page.state["playing"], page.view["score"]) == (False, 0)
    page.online = True
    assert page.settle() == ""
    assert page.said[-1] == "1 move did not reach the server in time, and does not count."


def test_a_move_is_not_played_on_a_board_that_another_window_changed(open_page):
    page = open_page(*LEFT)
    page.position, page.seq = page.position.play("t12-t2"), 1
    page.tap("t12")
    page.do("receive", board=page.board())
    assert page.settle() == ""
    assert "another window" in page.said[0]


def test_a_partial_answer_is_not_laid_over_a_later_board(open_page):
    page = open_page(*LEFT)
    page.call("draw")
    page.position, page.seq = page.position.play("d"), 2
    page.do("receive", board=page.board())
    assert (page.settle(), page.said) == ("d", [])


@pytest.mark.parametrize("game", GAMES)
def test_a_relaxed_game_is_taken_back_to_its_deal_at_once_or_after_a_reload(open_page, game):
    page = open_page(game, "relaxed", relaxed=True)
    dealt, rng, views = page.view, random.Random(game), []
    while len(views) < 16 and (legal := page.position.legal_moves()):
        views.append(page.view)
        page.type_move(rng.choice(legal))
        page.settle()
    page.online = False
    for _ in range(len(views) // 2):
        page.call("undo")
        assert page.view == views.pop()
    page.online = True
    page.settle()
    page.reload()
    for _ in range(len(views) + 1):
        page.call("undo")
    page.settle()
    assert (page.view, page.said) == (dealt, ["Nothing to undo: this is the deal."])


def test_a_card_that_changes_under_the_finger_is_not_moved(open_page):
    page = open_page(*LEFT)
    point = page.point("t12")
    page.touch("down", point)
    page.position, page.seq = page.position.play("t12-t2"), 1
    page.do("receive", board=page.board())
    page.touch("up", point)
    assert (page.settle(), page.said) == ("", ["That card changed as you pressed it."])


def test_undo_works_on_a_move_from_before_a_reload(open_page):
    page = open_page("forty-thieves-3", "q1", ["t7-f"])
    page.call("undo")
    page.call("draw")
    assert page.settle() == "u d"


def fastest_pace(page):
    """The most counted moves a second that the server has seen, from the 30th of them on."""
    counted = zip(page.played, page.played_at, strict=True)
    times = [ms for move, ms in counted if "-t" in move or "-c" in move]
    return max(1000 * count / ms for count, ms in enumerate(times, 1) if count >= 30)


def test_play_goes_on_when_an_outage_gives_the_clock_back(open_page):
    page = open_page(*LEFT)
    page.online = False
    page.tap("t4")
    page.wait(CLOCK_MS)
    page.do("tick")
    assert not page.state["playing"]
    page.started_at, page.ends_at = CLOCK_MS, 2 * CLOCK_MS
    page.do("receive", board=page.board())
    page.online = True
    page.tap("t7")
    assert (page.settle(), page.said) == ("t4-f t7-f", [])


def test_runs_that_travel_card_by_card_do_not_make_a_machine(open_page):
    win = WINS["forty-thieves-3"]
    page = open_page(win["game"], win["seed"], win["moves"][:150])
    page.started_at = 0
    page.reload()
    for _ in range(12):
        page.drag("t2", 1, "t6")
        for _ in range(3):
            page.call("undo")
    assert page.settle().split()[:3] == ["t2-t9", "t2-t6", "t9-t6"]
    assert fastest_pace(page) <= 5

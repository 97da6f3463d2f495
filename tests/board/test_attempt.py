"""What the page shows ahead of the server, and what becomes of moves that get no answer."""

import pytest

from soliracer_engine import deal
from tests.board.page import CLOCK_MS, plain
from tests.support.vectors import VECTORS, WINS

LEFT = ("triple-left", "triple-left-012")


def is_foreseen(guess, view):
    """Equal, but for cards that the guess leaves face down."""
    truth = plain(view)
    piles = zip(*([it["waste"], *it["tableau"]] for it in (guess, truth)), strict=True)
    return all(
        len(guessed) == len(cards)
        and all(a in ("??", b) for a, b in zip(guessed, cards, strict=True))
        for guessed, cards in piles
    ) and all(guess[key] == truth[key] for key in truth.keys() - {"waste", "tableau"})


@pytest.mark.parametrize("vector", VECTORS, ids=lambda it: f"{it['game']} {it['seed']}")
def test_the_page_and_the_engine_agree_on_every_move_legal_or_not(open_page, vector):
    page = open_page(vector["game"], vector["seed"], options=vector["options"])
    position = deal(vector["game"], vector["seed"], vector["options"])
    piles = [f"t{number}" for number in range(1, len(position.view.tableau) + 1)]
    moves = ["d", "r", *(f"{a}-{b}" for a in ["w", *piles] for b in ["f", *piles])]
    for seq, played in enumerate(vector["moves"]):
        if seq % 12 == 0:
            guesses = page.do("foresee", view=position.view, moves=moves)
            legal = {move: guess for move, guess in zip(moves, guesses, strict=True) if guess}
            assert set(legal) == set(position.legal_moves())
            for move, guess in legal.items():
                assert is_foreseen(guess, position.play(move).view), move
        position = position.play(played)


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

"""Cards that go to the foundations by themselves."""

import pytest

# Of the Threes, only the diamond is still in play.
HEIGHTS = {"C": (3,), "S": (3,), "D": (2,), "H": (3,)}


def after_a_draw(open_page, tableau, face_down=(), **terms):
    page = open_page("klondike", "any", **terms)
    page.set_up(tableau, face_down, foundations=HEIGHTS, score=11)
    page.call("draw")
    page.settle()
    return page


def safe_moves(page):
    before = len(page.played)
    for _ in range(4):
        page.call("sendSafeCard")
    return " ".join(page.settle().split()[before:])


@pytest.mark.parametrize(
    ("builds", "gone"),
    [
        ("alternate-colours", "t2-f"),
        ("same-colour", "t1-f"),
        ("same-suit", "t1-f t2-f"),
        ("any-suit", ""),
    ],
)
def test_a_card_stays_while_another_may_want_to_lie_on_it(open_page, builds, gone):
    page = after_a_draw(open_page, [["4S"], ["4H"]], options={"builds": builds})
    assert safe_moves(page) == gone


@pytest.mark.parametrize(("draw", "gone"), [(1, "w-f"), (3, "")])
def test_the_waste_keeps_a_card_that_decides_what_the_next_pass_shows(open_page, draw, gone):
    page = open_page("klondike", "any", options={"draw": draw})
    page.set_up([["9S"], ["TH"]], waste=("AS",))
    assert safe_moves(page) == ""
    page.type_move("t1-t2")
    assert safe_moves(page) == gone


def test_one_undo_takes_back_a_move_and_its_safe_cards_and_they_stay(open_page):
    page = after_a_draw(open_page, [["3D", "4H", "9S"], ["TH"]])
    before = page.view
    page.type_move("t1-t2")
    assert safe_moves(page) == "t1-f t1-f"
    page.call("undo")
    assert (safe_moves(page), page.view, page.said) == ("", before, [])


def test_a_card_that_undo_brings_back_waits_for_the_next_move(open_page):
    page = after_a_draw(open_page, [["4H"]])
    assert safe_moves(page) == "t1-f"
    page.call("undo")
    assert (safe_moves(page), page.view["tableau"][0], page.said) == ("", ["4H"], [])


def test_no_safe_card_makes_the_players_own_move_final(open_page):
    page = after_a_draw(open_page, [["??", "4H", "9S"], ["TH"]], [("KC",)])
    page.type_move("t1-t2")
    assert safe_moves(page) == ""
    page.call("draw")
    page.settle()
    assert safe_moves(page) == "t1-f"


def test_a_tap_aimed_at_a_card_that_has_just_gone_leaves_the_next_alone(open_page):
    page = after_a_draw(open_page, [["9S", "4H"], ["TH"]])
    page.call("sendSafeCard")
    page.wait(150)
    page.tap("t1")
    assert (page.settle(), page.said) == ("d t1-f", ["(glow)"])
    page.tap("t1")
    assert page.settle() == "d t1-f t1-t2"


def test_a_card_in_the_hand_is_neither_taken_nor_dropped(open_page):
    page = after_a_draw(open_page, [["4H"], ["9S"], ["TH"]])
    page.call("choose", "t1")
    assert safe_moves(page) == ""
    page.call("release")
    page.call("choose", "t2")
    assert (safe_moves(page), page.state["lit"]) == ("t1-f", ["t3"])

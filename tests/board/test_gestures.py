"""Every input makes the move that was meant, or visibly none."""

import json
import random

import pytest

from tests.board.fingers import cards_in, inputs_for
from tests.support import manual
from tests.support.vectors import WINS

# Pile 12 shows a 6♠, with an Ace under it, and its one place is the 7♦ of pile 2.
LEFT = ("triple-left", "triple-left-012")
TIME_TO_SEE_MS = 200
RUN_ON_PILE_2 = ["t4-f", "t7-f", "t12-t2"]


def near(point, dx):
    return point[0] + dx, point[1]


@pytest.mark.slow
@pytest.mark.parametrize("style", ["taps", "drags"])
@pytest.mark.parametrize("game", WINS)
def test_a_whole_game_at_three_inputs_a_second(open_page, game, style):
    page = open_page(game, WINS[game]["seed"])
    for move in WINS[game]["moves"]:
        before, hidden = page.seq, page.position.face_down
        for step in inputs_for(page.position, move, style):
            page.perform(*step)
        if page.position.face_down != hidden:
            page.wait(TIME_TO_SEE_MS)
        assert page.played[before:] == [move]
    assert (page.position.status, page.said) == ("won", [])


@pytest.mark.slow
@pytest.mark.parametrize("game", WINS)
def test_any_drag_moves_just_its_cards_or_says_why_not(open_page, game):
    rng, moves = random.Random(game), WINS[game]["moves"]
    for played in range(0, len(moves), len(moves) // 6):
        page = open_page(game, WINS[game]["seed"], moves[:played])
        for _ in range(12):
            before, page.said = page.position, []
            piles = [f"t{n}" for n, cards in enumerate(before.view.tableau, 1) if cards]
            builds = [move.split("-") for move in before.legal_moves() if "-t" in move]
            builds = [move for move in builds if move[0] != "w"]
            if len(piles) < 2 or before.status != "playing":
                break
            source, target = rng.choice([*builds, rng.sample(piles, 2)])
            cards = cards_in(before.view, source)
            index = rng.randrange(max(0, len(cards) - 4), len(cards))
            page.drag(source, index, target)
            if page.position is before:
                assert len(page.said) == 1
            elif not (before.rules.shifts and index == 0):
                assert cards_in(page.position.view, source)[index:] == ()
                wanted = cards_in(before.view, target) + cards[index:]
                assert cards_in(page.position.view, target) == wanted


def test_a_tap_on_the_card_that_has_turned_up_is_a_new_tap(open_page):
    page = open_page(*LEFT)
    page.tap("t12", ms=500)
    page.tap("t12", times=2)
    assert page.settle() == "t12-t2 t12-f"


@pytest.mark.parametrize("gap_ms", [100, 180, 270, 338, 480])
def test_a_double_tap_never_plays_the_card_that_turns_up(open_page, gap_ms):
    page = open_page(*LEFT)
    point = page.point("t12")
    page.stroke(point, ms=gap_ms)
    page.stroke(point, near(point, 9))
    assert (page.settle(), len(page.said)) == ("t12-t2", 1)


@pytest.mark.parametrize(("gap_ms", "moves"), [(130, 1), (200, 2), (250, 2)])
def test_a_card_that_was_face_up_can_be_meant_at_once(open_page, gap_ms, moves):
    page = open_page("forty-thieves", "any")
    page.set_up(tableau=[["AS", "AH"]])
    point = page.point("t1")
    page.stroke(point, ms=gap_ms)
    page.stroke(point)
    assert page.settle().split() == ["t1-f"] * moves
    assert page.said == ["(glow)"] * (2 - moves)


def test_a_slow_double_click_on_a_three_leaves_the_two_that_turns_up(open_page):
    opening = "t7-t2 t3-t1 d w-t5 w-f d d d w-t1 d w-f w-t5 w-f t5-f"
    page = open_page("klondike", "klondike-005", opening.split())
    point = page.point("t6")
    page.stroke(point, ms=338)
    page.stroke(point)
    assert page.settle() == "t6-f"
    assert "t6-f" in page.position.legal_moves()


@pytest.mark.parametrize("gap_ms", [250, 333, 416])
def test_no_tap_of_a_quick_win_is_dropped(open_page, gap_ms):
    book = manual.page("seeds/soliracer_seeds/books/klondike.winnable.jsonl").splitlines()
    moves = json.loads(next(line for line in book if '"klondike-101"' in line))["moves"]
    page = open_page("klondike", "klondike-101")
    for move in moves:
        hidden = page.position.face_down
        for step in inputs_for(page.position, move, "taps"):
            page.perform(*step, ms=gap_ms)
        if page.position.face_down != hidden:
            page.wait(TIME_TO_SEE_MS + 50)
    assert (page.settle().split(), page.said) == (moves, [])


def test_a_double_tap_on_spiders_stock_deals_one_row(open_page):
    page = open_page("spider-2", "any")
    page.tap("s", times=2, ms=800)
    assert (page.settle(), page.said) == ("d", ["A double tap deals one row."])


def test_a_tap_after_one_that_came_too_soon_counts(open_page):
    page = open_page(*LEFT)
    page.online = False
    page.tap("t12")
    page.online = True
    page.tap("t12", ms=300)
    assert page.said == ["That card was face down. Tap it again to play it."]
    page.tap("t12")
    assert page.settle() == "t12-t2 t12-f"


def test_a_run_that_a_tap_made_is_moved_by_a_tap(open_page):
    page = open_page("klondike", "klondike-082")
    page.tap("t2", ms=1500)
    target = page.played[0].split("-")[1]
    page.tap(target, -2)
    assert page.settle().split()[1].startswith(f"{target}-t")


def test_a_dragged_card_never_takes_the_one_under_it_along(open_page):
    page = open_page(*LEFT, RUN_ON_PILE_2)
    eight = next(m for m in page.position.legal_moves() if m.startswith("t2-t")).split("-")[1]
    page.drag("t2", -1, eight)
    assert page.settle() == ""
    assert page.said[0].startswith("6♠ cannot go on 8♠")
    page.drag("t2", -2, eight)
    assert page.settle() == f"t2-{eight}"


def test_a_dragged_run_never_leaves_a_part_behind(open_page):
    page = open_page(*LEFT, [*RUN_ON_PILE_2, "t12-f", "t11-t4", "t10-t11"])
    piles = {f"t{n}": cards for n, cards in enumerate(page.position.view.tableau, 1)}
    source = next(pile for pile, cards in piles.items() if cards[-2:] == ("9H", "8S"))
    target = next(pile for pile, cards in piles.items() if cards[-1:] == ("9H",))
    page.drag(source, -2, target)
    assert page.settle() == ""
    assert page.said[0].startswith("9♥ cannot go on 9♥")


def test_a_tap_that_slides_is_a_tap_but_a_drag_that_comes_back_is_nothing(open_page):
    page = open_page(*LEFT)
    point = page.point("t12")
    page.stroke(point, near(point, -60), point)
    assert (page.settle(), page.said) == ("", [])
    page.stroke(point, near(point, -12))
    assert page.settle() == "t12-t2"


def test_a_cancelled_drag_puts_the_cards_back(open_page):
    page = open_page(*LEFT)
    page.touch("down", page.point("t12"))
    page.touch("move", page.point("t2"))
    assert page.state["lit"] == ["t2"]
    page.touch("cancel", page.point("t2"))
    assert (page.settle(), page.state["lit"]) == ("", [])


def test_two_thumbs_may_overlap(open_page):
    page = open_page(*LEFT)
    card, stock = page.point("t12"), page.point("s")
    page.touch("down", card, pointer=1)
    page.touch("down", stock, pointer=2)
    page.touch("up", card, pointer=1)
    page.touch("up", stock, pointer=2)
    assert page.settle() == "t12-t2 d"


def test_with_one_tap_turned_off_a_tap_only_picks_up(open_page):
    page = open_page(*LEFT, one_tap=False)
    page.tap("t12", times=2)
    assert (page.settle(), page.state["lit"]) == ("", ["t2"])
    page.tap("t2")
    page.tap("t12", times=2)
    assert page.settle() == "t12-t2 t12-f"


def test_what_cannot_be_done_is_answered(open_page):
    page = open_page("forty-thieves-3", "q1")
    page.drag("t1", 0, "t2")
    page.call("toFoundation", None)
    page.call("undo")
    assert page.settle() == ""
    for said, wanted in zip(page.said, ["is covered", "Take a card", "Nothing to"], strict=True):
        assert wanted in said

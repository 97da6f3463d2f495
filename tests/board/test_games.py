"""The page against the engine, in every game and in random declarations."""

import json
import random
from itertools import combinations, pairwise, product

import pytest

from soliracer_engine import GAMES
from soliracer_server.races.routes import describe
from tests.board.fingers import inputs_for, overlap
from tests.board.page import plain
from tests.support import manual
from tests.support.vectors import playout, random_rules

_rng = random.Random("the page")
RANDOM = [rules for _ in range(60) if (rules := random_rules(_rng)).is_club_variant][:24]
RULES = [*GAMES.values(), *RANDOM]
BOARDS = [(1140, 768), (360, 488), (498, 360)]
COMFORTS = [{}, {"stockRight": True, "stockLow": True, "largePrint": True}]
ONLY_FOR_PEOPLE = {
    "points",
    "summary",
    "grades",
    "time_limit_s",
    "pile_sizes",
    "all_face_up",
    "moves_runs",
}

every_game = pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.game)


def opened(open_page, rules):
    return open_page(rules.game, "page", options=rules.options)


def is_foreseen(guess, view):
    """Equal, but for cards that the guess leaves face down."""
    truth = plain(view)
    piles = zip(*([it["waste"], *it["tableau"]] for it in (guess, truth)), strict=True)
    return all(
        len(guessed) == len(cards)
        and all(a in ("??", b) for a, b in zip(guessed, cards, strict=True))
        for guessed, cards in piles
    ) and all(guess[key] == truth[key] for key in truth.keys() - {"waste", "tableau"})


def unordered(rules, moves):
    """A pair is one move in either order."""
    return {frozenset(it.split("-")) if rules.family == "pyramid" else it for it in moves}


@every_game
def test_the_page_and_the_engine_agree_on_every_legal_move_and_what_it_does(open_page, rules):
    page = opened(open_page, rules)
    known, declared = page.do("rules"), plain(describe(rules))
    assert [key for key in declared.keys() - ONLY_FOR_PEOPLE if known[key] != declared[key]] == []
    for seq, (_, position) in enumerate(playout(rules, "page", random.Random(1), 120)):
        if seq % 6 or position.status == "won":
            continue
        guesses = page.do("foresee", view=position.view)
        assert unordered(rules, guesses) == unordered(rules, position.legal_moves())
        for move, guess in guesses.items():
            assert is_foreseen(guess, position.play(move).view), move


@pytest.mark.slow
@every_game
def test_any_move_can_be_made_by_taps_by_a_drag_and_by_keys(open_page, rules):
    page, rng = opened(open_page, rules), random.Random(2)
    for move, position in list(playout(rules, "page", rng, 45))[1:]:
        style, before = rng.choice(["taps", "drags", "keys"]), page.position
        if style == "keys":
            page.type_move(move)
        for step in inputs_for(before, move, style) if style != "keys" else ():
            page.perform(*step)
        page.wait(500)
        assert (page.position.view, page.said) == (position.view, []), (move, style)
        assert "undefined" not in page.do(
            "describe", move=move, before=before.view, after=position.view
        )


@pytest.mark.slow
@pytest.mark.parametrize("game", ["freecell", "yukon", "spider-2", "golf", "tripeaks", "pyramid"])
def test_a_published_win_is_foreseen_move_by_move_and_its_end_plays_itself(open_page, game):
    win = json.loads(manual.page(f"docs/vectors/{game}.jsonl").splitlines()[-1])
    page = open_page(game, win["seed"])
    for move, board in zip(win["moves"], win["boards"][1:], strict=True):
        if len(win["moves"]) - page.seq < 10 and page.do("judge") == "won":
            break
        page.online = False
        page.type_move(move)
        assert is_foreseen(page.view, board["view"]), move
        page.online = True
        page.settle()
    assert page.position.status == "playing"
    page.call("finish")
    page.settle()
    assert (page.position.status, page.said) == ("won", [])


@every_game
def test_every_pile_is_on_the_board_apart_from_the_others_and_under_the_finger(open_page, rules):
    page = opened(open_page, rules)
    *_, (_, position) = playout(rules, "page", random.Random(3), 30)
    for (width, height), comfort in product(BOARDS, COMFORTS):
        piles = page.do("layOut", view=position.view, size=(width, height), comfort=comfort)
        for pile, boxes in piles.items():
            top = boxes[-1]
            assert 0 <= top["x"] <= width - top["width"], (pile, width)
            assert 0 <= top["y"] <= height - top["height"], (pile, width)
            if not rules.clears:
                assert top["hit"]["pile"] == pile
        for a, b in combinations(piles, 2):
            if not (rules.rows and a[0] == b[0] == "t"):
                assert not overlap(piles[a][-1], piles[b][-1]), (a, b, width)


@pytest.mark.parametrize("size", [(1140, 768), (702, 390), (390, 700)])
def test_no_pile_is_too_long_to_read(open_page, size):
    page = open_page("triple-left", "any")
    view = {**page.view, "tableau": [["??"] * 11 + ["KS"] * 13] * 12}
    cards = page.do("layOut", view=view, size=size)["t12"]
    steps = [upper["y"] - lower["y"] for lower, upper in pairwise(cards)]
    assert cards[0]["width"] >= 40
    assert min(steps[:11]) > 3.99
    assert min(steps[11:]) > cards[0]["width"] * 0.32


def test_a_run_travels_by_the_cells_and_waits_for_the_card_that_it_turns_up(open_page):
    rules = {"cells": 2, "moves": "card", "builds": "any-suit", "empty_takes": "none"}
    page = open_page("klondike", "any", options=rules)
    page.set_up([["??", "8S", "7H", "6H"], ["9D"]], face_down=(("KC",),))
    page.drag("t1", 1, "t2")
    assert page.settle() == "t1-c1 t1-c2 t1-t2 c2-t2 c1-t2"


def test_a_run_that_the_cells_cannot_carry_says_so(open_page):
    page = open_page("freecell", "1", options={"cells": 1, "empty_takes": "king"})
    page.set_up([["8S", "7H", "6C"], ["9D"]])
    page.drag("t1", 0, "t2")
    assert page.said == ["A run of 3 is too long: the empty cells and piles carry 2."]

"""No useful move is left, and a game that is plainly won. SOLIRACER_LONG=1 tries many more."""

import json
import os
import random
from collections import Counter
from pathlib import Path

import pytest

from soliracer_engine import GAMES, Position
from tests.board.oracle import has_useful_move, simple_game
from tests.support.vectors import WINS

SEEDS, MOST_POSITIONS = (40, 20_000) if os.environ.get("SOLIRACER_LONG") else (3, 2_000)
HOUSE_RULES = [{"redeals": 2, "draw": 3}, {"redeals": None, "draw": 1, "undo": False}]
TERMS = [*((game, None) for game in GAMES), *(("klondike", rules) for rules in HOUSE_RULES)]


@pytest.mark.parametrize(("game", "options"), TERMS, ids=str)
def test_a_dead_end_is_called_exactly_when_no_useful_move_is_left(open_page, game, options):
    truths = Counter()
    for seed in (f"dead-end-{number}" for number in range(SEEDS)):
        moves = list(simple_game(game, seed, options))
        # The page must see a redeal to know the stock.
        start = moves.index("r") if "r" in moves else max(0, len(moves) - 60)
        page = open_page(game, seed, moves[:start], options=options)
        for seq, move in enumerate(moves[start:], start + 1):
            page.type_move(move)
            page.settle()
            if (len(moves) - seq) % 9 or page.position.status == "won":
                continue
            useful = has_useful_move(page.position, "r" in page.played, MOST_POSITIONS)
            truths[useful] += 1
            if useful is not None:
                assert (page.do("judge") != "dead") == useful, (seed, seq)
        assert page.played == moves[start:]
    print(f"{truths[True]} open, {truths[False]} dead, {truths[None]} too large for the oracle")
    assert truths[True] and truths[False]


def test_a_card_that_can_only_go_back_and_forth_is_a_dead_end(open_page):
    game = json.loads(Path(__file__).with_name("dead-end.json").read_text(encoding="utf-8"))
    page = open_page(game["game"], game["seed"], game["moves"])
    assert page.position.legal_moves()
    assert page.do("judge") == "dead"


def test_an_idle_pass_through_the_stock_is_no_dead_end(open_page):
    page = open_page("triple-left", "triple-left-012")
    for _ in range(60):
        page.tap("s")
        assert page.do("judge") is None


def first_plainly_won(open_page, game):
    page = open_page(game, WINS[game]["seed"])
    for move in WINS[game]["moves"]:
        if page.do("judge") == "won":
            break
        page.type_move(move)
        page.settle()
    return page


@pytest.mark.parametrize("game", WINS)
def test_a_game_that_is_plainly_won_finishes_with_one_press(open_page, game):
    page = first_plainly_won(open_page, game)
    assert page.position.rules.cards - page.position.view.score >= 10
    page.call("finish")
    page.settle()
    assert (page.position.status, page.said) == ("won", [])


def test_finishing_draws_an_unseen_stock_in_any_order(open_page):
    game = "forty-thieves-3"
    moves = WINS[game]["moves"][: first_plainly_won(open_page, game).seq]
    for seed in range(10):
        page = open_page(game, WINS[game]["seed"], moves)
        dealt = page.position
        assert dealt.stock
        stock = tuple(random.Random(seed).sample(dealt.stock, len(dealt.stock)))
        page.position = Position(dealt.rules, dealt.view, dealt.face_down, stock)
        page.call("finish")
        page.settle()
        assert page.position.status == "won"


def test_send_all_goes_on_with_the_cards_that_it_turns_up(open_page):
    page = open_page("triple-left", "triple-left-012")
    page.tap("t12", ms=60)
    page.call("sendAll")
    assert "t12-f" in page.settle()
    assert not [move for move in page.position.legal_moves() if move.endswith("f")]

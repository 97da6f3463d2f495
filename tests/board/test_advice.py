"""No useful move is left, and a game that is plainly won. SOLIRACER_LONG=1 tries many more."""

import json
import os
import random
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

from soliracer_engine import Position, View, deal
from tests.board.oracle import has_useful_move, lost_games
from tests.support.vectors import WINS, random_rules

SEEDS, MOST_POSITIONS = (25, 3_000) if os.environ.get("SOLIRACER_LONG") else (2, 500)
TERMS = [
    ("forty-thieves-3", None),
    ("forty-thieves", None),
    ("triple-left", {"redeals": 1}),
    ("triple-left-classic", None),
    ("klondike", None),
    ("klondike", {"redeals": 2}),
    ("klondike", {"draw": 1, "undo": False}),
    ("klondike", {"builds": "same-colour", "redeals": 0}),
    ("klondike", {"face_up": 3, "cells": 1, "empty_takes": "none", "redeals": 0}),
    ("freecell", None),
    ("yukon", None),
    ("spider-4", None),
    ("golf", None),
    ("tripeaks", None),
    ("pyramid", None),
]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "options"), TERMS, ids=str)
def test_a_dead_end_is_called_exactly_when_no_useful_move_is_left(open_page, game, options):
    truths = Counter()
    for seed, moves in islice(lost_games(game, options), SEEDS):
        # The page must see a redeal to know the stock.
        redeals = [seq for seq, move in enumerate(moves) if move == "r"]
        start = min([max(0, len(moves) - 120), *redeals[-3:]])
        page = open_page(game, seed, moves[:start], options=options)
        for seq, move in enumerate(moves[start:], start + 1):
            page.type_move(move)
            page.settle()
            if (len(moves) - seq) % min(20, len(moves) // 3):
                continue
            useful = has_useful_move(page.position, "r" in page.played, MOST_POSITIONS)
            dead = page.do("judge") == "dead"
            truths[useful, dead] += 1
            assert useful is None or dead != useful, (seed, seq)
        assert page.played == moves[start:]
    print("Positions by the oracle's useful and the page's dead:", dict(truths))
    assert truths[True, False] and truths[False, True]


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


@pytest.mark.slow
@pytest.mark.parametrize("game", WINS)
def test_a_game_that_is_plainly_won_is_finished(open_page, game):
    page = open_page(game, WINS[game]["seed"], WINS[game]["moves"][:-110])
    for move in WINS[game]["moves"][-110:]:
        if page.do("judge") in ("won", "likely"):
            break
        page.type_move(move)
        page.settle()
    assert page.position.rules.cards - page.position.view.score >= 10
    page.call("finish")
    page.settle()
    assert (page.position.status, page.said) == ("won", [])


def thieves_ending(tableau, stock):
    """A Forty Thieves position in which every other card has gone up."""
    dealt = deal("forty-thieves", "any")
    left = Counter([*stock, *(card for cards in tableau for card in cards)])
    foundations = {
        suit: tuple(sum(left[rank + suit] < n for rank in "A23456789TJQK") for n in (2, 1))
        for suit in "CDHS"
    }
    piles = (*tableau, *[()] * (10 - len(tableau)))
    view = View(piles, (), len(stock), 0, foundations, 104 - left.total(), False)
    return Position(dealt.rules, view, dealt.face_down, tuple(stock))


SPADES = [f"{rank}S" for rank in "456789TJQK"]
FULL = [(f"K{suit}",) for suit in "CCDDHH"]


@pytest.mark.parametrize(
    ("tableau", "stock", "verdict"),
    [
        ([("KH", "QH")], SPADES, "won"),
        ([("QH", "KH", "JH")], SPADES[5:], None),
        (FULL, SPADES, "won"),
        ([("KS", "QS", "JS", "TS", "9S")], [*SPADES[:5], *SPADES[6:]], "won"),
        ([(*SPADES[:0:-1],)] * 2, ["4S", "4S"], "won"),
        ([], SPADES * 2, None),
    ],
)
def test_an_unseen_stock_is_played_out_only_if_any_order_wins(open_page, tableau, stock, verdict):
    for seed in range(4):
        page = open_page("forty-thieves", "any")
        page.position = thieves_ending(tableau, random.Random(seed).sample(stock, len(stock)))
        page.reload()
        assert page.do("judge") == verdict
        if verdict:
            page.call("finish")
            page.settle()
            assert page.position.status == "won"


def test_send_all_goes_on_with_the_cards_that_it_turns_up(open_page):
    page = open_page("triple-left", "triple-left-012")
    page.tap("t12", ms=60)
    page.call("sendAll")
    assert "t12-f" in page.settle()
    assert not [move for move in page.position.legal_moves() if move.endswith("f")]


def run_of(suit, ranks):
    return [rank + suit for rank in ranks]


def test_spider_is_won_when_its_runs_only_need_joining(open_page):
    page = open_page("spider-1", "any")
    tableau = [run_of("S", "KQJT"), run_of("S", "987654"), run_of("S", "32A")]
    foundations = {"C": (), "D": (), "H": (), "S": (13,) * 7 + (0,)}
    page.set_up(tableau, stock=0, foundations=foundations, score=91)
    assert page.do("judge") == "won"
    page.call("finish")
    page.settle()
    assert page.position.status == "won"


@pytest.mark.parametrize(
    ("tableau", "verdict"), [([["7C", "6H"]], "won"), ([["5C", "6H"], ["4H"]], None)]
)
def test_golf_finishes_itself_only_where_there_is_no_choice(open_page, tableau, verdict):
    page = open_page("golf", "any")
    page.set_up(tableau, waste=("5S",), score=35 - sum(map(len, tableau)))
    assert page.do("judge") == verdict


@pytest.mark.slow
def test_no_dead_end_is_called_falsely_under_a_clubs_rules(open_page):
    rng, called = random.Random("dead ends"), 0
    for _ in range(SEEDS * 6):
        rules = random_rules(rng)
        seed, moves = next(lost_games(rules.game, rules.options), ("", []))
        for seq in {len(moves), *(rng.randint(0, len(moves)) for _ in range(2))} if seed else ():
            page = open_page(rules.game, seed, moves[:seq], options=rules.options)
            if page.do("judge") == "dead":
                called += 1
                assert not has_useful_move(page.position, False, MOST_POSITIONS), (rules, seq)
    assert called


def test_a_reload_does_not_forget_a_stock_that_has_been_seen(open_page):
    page = open_page("klondike", "any")
    for _ in range(9):
        page.call("draw")
        page.settle()
    page.reload()
    page.online = False
    page.call("draw")
    assert page.view["waste"] == list(page.position.stock[:3])

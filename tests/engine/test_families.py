"""FreeCell, Yukon, Spider and the games that clear, one rule at a time."""

import random
import re
import shutil
import subprocess
import tracemalloc

import msgspec
import pytest

from soliracer_engine import GAMES, IllegalMove, MalformedMove, deal, imagine, rules_for
from soliracer_engine.moves import CELL, SPOTS
from soliracer_engine.position import play_batch
from tests.engine.boards import after, board, piles
from tests.support.needs import need
from tests.support.vectors import playout

KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def refused(position, move):
    with pytest.raises(IllegalMove) as error:
        list(play_batch(position, move.split()))
    return str(error.value)


def output(*command, given=None):
    need(shutil.which(command[0]), command[0])
    return subprocess.run(command, input=given, capture_output=True, text=True).stdout


class TestFreeCell:
    @pytest.mark.parametrize("seed", ["617", "#617", " 0617 "])
    def test_a_number_deals_microsofts_deal(self, seed):
        assert piles(deal("freecell", seed))[0] == "7D TD TH KD 4C 4S JD"
        assert piles(deal("freecell", seed, {"cells": 2}))[0] == "7D TD TH KD 4C 4S JD"

    @pytest.mark.parametrize("seed", ["0", "2147483648", "-617", "6.17", "##617", "\u0666"])
    def test_any_other_seed_deals_as_usual(self, seed):
        assert deal("freecell", seed).view.tableau[0][:5] == deal("golf", seed).view.tableau[0]

    @pytest.mark.parametrize("options", [{"decks": 2}, {"piles": [13] * 4}])
    def test_a_number_is_a_plain_seed_in_another_layout(self, options):
        assert not piles(deal("freecell", "617", options))[0].startswith("7D TD")

    @pytest.mark.parametrize("number", ["1", "11982", "1000000", "2147483647"])
    def test_the_deals_are_those_of_another_program(self, number):
        theirs = output("make-microsoft-freecell-board", "-t", number)
        assert piles(deal("freecell", number)) == [line.strip() for line in theirs.splitlines()]

    @pytest.mark.parametrize("number", ["1", "24", "617"])
    def test_another_solvers_wins_win(self, number):
        position = deal("freecell", number)
        answer = output("fc-solve", "-m", "-snx", given="\n".join(piles(position)) + "\n")
        spots = dict(zip("12345678abcdh", (*SPOTS[:8], *SPOTS[CELL:][:4], "f"), strict=True))
        for source, target, count in re.findall(
            r"\b([1-8a-d])([1-8a-dh])(?:v(\w))?\b", answer.partition("This game")[0]
        ):
            # It leaves out a count of one onto an empty pile.
            onto_empty = target.isdigit() and not position.view.tableau[int(target) - 1]
            count = f":{int(count or '1', 16)}" if onto_empty else ""
            position = position.play(f"{spots[source]}-{spots[target]}{count}")
        assert position.status == "won"

    def test_a_run_is_as_long_as_the_cells_and_the_other_empty_piles_allow(self):
        position = board("freecell", "9S 8H 7S 6H 5S", "TH", "", cells=("2C", "2D", "2H", None))
        assert [m for m in position.legal_moves() if m.startswith("t1")] == [
            "t1-t3",
            "t1-t3:1",
            "t1-c4",
        ]
        assert piles(position.play("t1-t3")) == ["9S 8H 7S", "TH", "6H 5S"]
        assert (
            refused(position, "t1-t2")
            == "5 cards cannot move together: the empty cells and piles allow 4."
        )
        assert "allow 2" in refused(position, "t1-t3:3")

    def test_a_cell_holds_one_card_which_goes_to_a_pile_or_a_foundation(self):
        position = after(board("freecell", "9S AH 8H", "KD"), "t1-c3 t1-c1")
        assert position.view.cells == ("AH", None, "8H", None)
        assert refused(position, "t2-c1") == "Cell 1 already holds A♥."
        assert "not to another cell" in refused(position, "c1-c2")
        assert refused(position, "c2-f") == "Cell 2 is empty."
        assert refused(position, "t2-c5") == "There is no cell 5: this game has 4."
        end = after(position, "c1-f c3-t1")
        assert (piles(end), end.view.cells, end.view.score) == (["9S 8H", "KD"], (None,) * 4, 1)

    def test_only_a_game_with_cells_sends_them(self):
        assert b'"cells":[null,null,null,null]' in msgspec.json.encode(deal("freecell", "1").view)
        assert b"cells" not in msgspec.json.encode(deal("yukon", "1").view)


@pytest.mark.parametrize(
    "text", ["t1-t2:0", "t1-t2:", "t1-t2:-1", "t1-t2:1000", "d:1", "c9-f", "c1-w"]
)
def test_a_bad_count_or_cell_is_malformed(text):
    with pytest.raises(MalformedMove):
        deal("freecell", "1").play(text)


def test_in_yukon_a_move_takes_the_most_that_fit_in_order_or_not():
    position = board("yukon", "2C | 7H KS 7D 3C", "8S")
    assert position.legal_moves() == ["t1-t2", "t1-t2:2"]
    assert piles(position.play("t1-t2")) == ["2C", "8S 7H KS 7D 3C"]
    assert piles(position.play(" T1-T2:2 ")) == ["?? 7H KS", "8S 7D 3C"]
    assert refused(position, "t1-t2:5") == "Only 4 cards can move from pile 1, not 5."


class TestSpider:
    @pytest.mark.parametrize(
        ("game", "suits"),
        [("spider-1", "SSSSSSSS"), ("spider-2", "HSHSHSHS"), ("spider-4", "CDHSCDHS")],
    )
    def test_the_suits_of_its_cards(self, game, suits):
        assert GAMES[game].deck[::13] == tuple("A" + suit for suit in suits)

    def test_a_whole_suit_leaves_by_itself_and_comes_back_by_undo(self):
        position = board("spider-2", f"4H {KING_TO_TWO}", "5H AS")
        flown = position.play("t2-t1")
        assert (piles(flown), flown.view.score) == (["4H", "5H"], 13)
        assert flown.view.foundations == {"C": (), "D": (), "H": (0,) * 4, "S": (13, 0, 0, 0)}
        assert flown.play("u").view == position.view
        assert "leaves by itself" in refused(position, "t2-f")
        assert board("spider-2", KING_TO_TWO, "AH").play("t2-t1").view.score == 0

    def test_a_suit_that_uncovers_a_card_is_final_and_ends_its_batch(self):
        position = board("spider-2", f"4H | {KING_TO_TWO}", "5H AS")
        assert (piles(flown := position.play("t2-t1")), flown.view.undo) == (["4H", "5H"], False)
        assert "shows a new card" in refused(position, "t2-t1 t1-t2")

    def test_a_row_is_dealt_only_onto_filled_piles_and_may_finish_a_suit(self):
        position = board("spider-2", f"4H | {KING_TO_TWO}", "5H", stock="AS 9H 2H 3H")
        dealt = position.play("d")
        assert (piles(dealt), dealt.view.score, dealt.view.stock) == (["4H", "5H 9H"], 13, 2)
        assert "shows a new card" in refused(position, "d d")
        gap = board("spider-2", "4H 9S", "", stock="AS 9H")
        assert "d" not in gap.legal_moves()
        assert "Every pile must have a card" in refused(gap, "d")


class TestClearing:
    def test_king_and_ace_are_neighbours_in_tripeaks_and_not_in_golf(self):
        golf = board("golf", "AS", "QH", *["5D"] * 5, waste="KC")
        assert golf.legal_moves() == ["t2-f"]
        assert "King and Ace are no neighbours" in refused(golf, "t1-f")
        laid = golf.play("t2-f")
        assert (laid.view.waste, laid.view.score, laid.play("u").view) == (
            ("KC", "QH"),
            1,
            golf.view,
        )
        peaks = board("tripeaks", "AS", "QH", *[""] * 26, waste="KC")
        assert peaks.legal_moves() == ["t1-f", "t2-f"]

    def test_a_peaks_card_turns_up_when_both_over_it_are_gone(self):
        position = board("tripeaks", "9C |", "", "", "2S", "3S", *[""] * 23, waste="AD")
        assert refused(position, "t1-f") == "Pile 1 is not free: another card overlaps it."
        assert piles(position.play("t4-f"))[0] == "??"
        assert piles(turned := after(position, "t4-f t5-f"))[0] == "9C"
        assert (turned.view.undo, turned.status) == (False, "stuck")
        assert "shows a new card" in refused(position, "t4-f t5-f t1-f")

    def test_the_overlaps(self):
        peaks = GAMES["tripeaks"].covered_by
        assert [peaks[place] for place in (0, 2, 3, 5, 8, 9, 17, 18)] == [
            (3, 4),
            (7, 8),
            (9, 10),
            (12, 13),
            (16, 17),
            (18, 19),
            (26, 27),
            (),
        ]
        assert GAMES["pyramid"].covered_by[19:22] == ((25, 26), (26, 27), ())

    def test_a_pyramid_pair_is_taken_in_either_order_and_only_the_tableau_scores(self):
        position = board("pyramid", "7S", "6H", "7D", "", "", "", "KC", *[""] * 21, waste="KD 6C")
        assert position.legal_moves() == ["t2-t3", "t7-f", "w-t3", "r"]
        assert position.play("t3-t2").view == position.play("t2-t3").view
        assert position.play("t3-w").view == position.play("w-t3").view
        scores = [
            each.view.score for each in play_batch(position, ["t2-t3", "w-t1", "w-f", "t7-f"])
        ]
        assert scores == [2, 3, 3, 4]
        assert "not free" in refused(position, "t1-t2")
        assert refused(position, "t2-w") == "6♥ and 6♣ add up to 12, not 13."
        assert "only a King" in refused(position, "w-f")

    @pytest.mark.parametrize("game", ["golf", "tripeaks", "pyramid"])
    def test_what_was_seen_tells_the_stock(self, game):
        rules, seen = rules_for(game, {"redeals": 2}), []
        for _, position in playout(rules, "seen", random.Random(1), 200):
            guess = imagine(rules, position.view, seen=seen)
            if position.view.redeals < 2:
                assert guess.stock == position.stock
            elif game != "tripeaks":
                assert sorted(guess.stock) == sorted(position.stock)
            seen.append(position.view)
        assert seen[-1].redeals < 2


def test_a_long_back_and_forth_holds_little_memory_and_is_undone_to_the_start():
    start = board("freecell", "TS 9H", "TC")
    moves = ["t1-c1", "c1-t2", "t2-t1"] * 2400
    tracemalloc.start()
    position = after(start, moves)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 40 * len(moves)

    expected = [each.view for each in play_batch(start, moves)]
    for view in reversed(expected[:-1]):
        position = position.play("u")
        assert position.view == view
    assert position.play("u").view == start.view

import pytest

from soliracer_engine import IllegalMove, MalformedMove
from soliracer_engine.position import play_batch
from tests.engine.boards import after, board, piles

THIEVES, LEFT, CLASSIC = "forty-thieves-3", "triple-left", "triple-left-classic"


def refusal(position, move):
    with pytest.raises(IllegalMove) as error:
        position.play(move)
    return str(error.value)


class TestBuilding:
    def test_forty_thieves_builds_down_in_suit(self):
        position = board(THIEVES, "7S", "8H", "8S")
        assert piles(position.play("t1-t3")) == ["", "8H", "8S 7S"]
        assert refusal(position, "t1-t2") == "7♠ cannot go on 8♥: build down in the same suit."

    def test_forty_thieves_moves_one_card_at_a_time(self):
        assert board(THIEVES, "8S 7S", "9S").legal_moves() == []

    def test_forty_thieves_fills_an_empty_pile_with_any_card(self):
        assert piles(board(THIEVES, "8S 7S", "").play("t1-t2")) == ["8S", "7S"]

    def test_triple_left_builds_down_in_alternate_colours(self):
        position = board(LEFT, "9S", "TH", "TC")
        assert piles(position.play("t1-t2")) == ["", "TH 9S", "TC"]
        assert refusal(position, "t1-t3") == "9♠ cannot go on 10♣: build down in alternate colours."

    def test_triple_left_moves_a_whole_run_or_any_top_part(self):
        position = board(LEFT, "9S 8H 7C", "TD", "9C", "2D")
        assert piles(position.play("t1-t2")) == ["", "TD 9S 8H 7C", "9C", "2D"]
        assert piles(position.play("t1-t3")) == ["9S", "TD", "9C 8H 7C", "2D"]
        assert refusal(position, "t1-t4") == (
            "No card from 9♠ down can go on 2♦: build down in alternate colours."
        )

    def test_triple_left_fills_an_empty_pile_only_with_a_king_or_its_run(self):
        position = board(LEFT, "KS QH", "", "QD")
        assert piles(position.play("t1-t2")) == ["", "KS QH", "QD"]
        assert refusal(position, "t3-t2") == "Q♦ cannot go on an empty pile: only a King can."

    @pytest.mark.parametrize("game, ace", [(THIEVES, "AS"), (LEFT, "AH")])
    def test_a_king_does_not_go_on_an_ace(self, game, ace):
        assert "t1-t2" not in board(game, "KS", ace).legal_moves()

    def test_an_uncovered_card_turns_up_by_itself(self):
        assert piles(board(LEFT, "5C 6D | AS").play("t1-f")) == ["?? 6D"]

    @pytest.mark.parametrize(
        "move, reason",
        [
            ("t2-t1", "Pile 2 is empty."),
            ("w-f", "The waste is empty."),
            ("t1-t1", "7♠ is already on pile 1."),
            ("t1-t3", "There is no pile 3: this game has 2."),
            ("t12-f", "There is no pile 12: this game has 2."),
        ],
    )
    def test_a_move_needs_a_card_and_somewhere_else_to_put_it(self, move, reason):
        assert refusal(board(THIEVES, "7S", ""), move) == reason


class TestFoundations:
    def test_they_build_up_by_suit_from_the_ace_and_each_card_scores(self):
        position = board(THIEVES, "2S", "AS", "AH")
        assert refusal(position.play("t3-f"), "t1-f") == (
            "2♠ cannot go to a foundation: none ends in A♠."
        )
        assert after(position, "t2-f t1-f").view.score == 2

    def test_each_deck_has_its_own_listed_highest_first(self):
        position = after(board(THIEVES, "2S 2S AS", home={"S": (1, 0, 0)}), "t1-f t1-f")
        assert position.view.foundations["S"] == (2, 1, 0)
        assert position.play("t1-f").view.foundations["S"] == (2, 2, 0)


class TestStock:
    def test_the_last_card_drawn_lies_on_top_and_the_last_draw_may_be_short(self):
        position = board(LEFT, stock="2C 3C 4C 5C")
        assert position.play("d").view.waste == ("2C", "3C", "4C")
        assert after(position, "d d").view.waste == ("2C", "3C", "4C", "5C")

    def test_only_the_top_of_the_waste_plays(self):
        assert board(THIEVES, "3D", waste="AS 2D").legal_moves() == ["w-t1"]

    def test_a_player_may_draw_while_other_moves_remain(self):
        assert sorted(board(THIEVES, "AS", stock="2C").legal_moves()) == ["d", "t1-f"]

    def test_a_redeal_turns_the_waste_over_unshuffled(self):
        position = board(LEFT, waste="2C 3C 4C 5C").play("r")
        assert (position.view.waste, position.view.stock) == ((), 4)
        assert position.play("d").view.waste == ("2C", "3C", "4C")

    def test_a_redeal_needs_an_empty_stock_and_a_waste(self):
        assert refusal(board(LEFT, waste="2C", stock="3C"), "r") == (
            "A redeal must wait until the stock is empty."
        )
        assert refusal(board(LEFT), "r") == "The waste is empty: there is nothing to redeal."

    def test_redeals_run_out(self):
        position = board(THIEVES, waste="2C", redeals=1)
        assert refusal(position, "d") == "The stock is empty: redeal the waste."
        position = after(position, "r d")
        assert position.view.redeals == 0
        assert refusal(position, "r") == "No redeal is left."
        assert refusal(position, "d") == "The stock is empty."


class TestShift:
    def test_an_emptied_pile_takes_the_face_up_cards_on_its_right(self):
        position = board(CLASSIC, "AS", "4C 5C | 9H 8S", "KD")
        assert piles(position.play("t1-f")) == ["9H 8S", "?? 5C", "KD"]

    def test_a_neighbour_that_it_empties_is_refilled_in_turn(self):
        assert piles(board(CLASSIC, "AS", "9H", "5C | KD").play("t1-f")) == ["9H", "KD", "5C"]

    def test_cards_moved_to_the_right_come_back_with_their_new_pile(self):
        assert piles(board(CLASSIC, "8S", "5C | 9H").play("t1-t2")) == ["9H 8S", "5C"]

    def test_nothing_happens_for_the_last_pile(self):
        assert piles(board(CLASSIC, "9H", "AS").play("t2-f")) == ["9H", ""]

    def test_nothing_happens_when_the_neighbour_is_empty(self):
        assert piles(board(CLASSIC, "AS", "", "9H").play("t1-f")) == ["", "", "9H"]

    def test_only_the_classic_game_shifts(self):
        assert piles(board(LEFT, "AS", "9H").play("t1-f")) == ["", "9H"]

    def test_it_can_be_undone_unless_it_turns_a_card_up(self):
        assert piles(after(board(CLASSIC, "AS", "9H"), "t1-f u")) == ["AS", "9H"]
        assert not board(CLASSIC, "AS", "5C | 9H").play("t1-f").view.undo


class TestUndo:
    def test_it_takes_back_one_move_after_another_even_from_a_foundation(self):
        position = board(THIEVES, "2S AS", "3S")
        assert after(position, "t1-f t1-t2 u").view == position.play("t1-f").view
        assert after(position, "t1-f t1-t2 u u").view == position.view

    @pytest.mark.parametrize("moves", ["", "t1-f d", "d t1-f r", "t1-f t2-f", "d t1-f u"])
    def test_it_stops_at_the_deal_a_draw_a_redeal_or_a_card_turned_up(self, moves):
        position = after(board(LEFT, "AS", "5C | AH", stock="9D"), moves)
        assert not position.view.undo
        assert refusal(position, "u").startswith("There is nothing to undo")

    def test_a_house_rule_turns_it_off(self):
        position = board(THIEVES, "AS", undo=False).play("t1-f")
        assert not position.view.undo
        assert refusal(position, "u") == "Undo is turned off by the house rules."


class TestEnd:
    def test_the_last_card_wins_and_cannot_be_taken_back(self):
        home = {"C": (13,), "D": (13,), "H": (13,), "S": (12,)}
        position = board("klondike", "KS", home=home).play("t1-f")
        assert (position.status, position.view.score, position.view.undo) == ("won", 52, False)
        assert refusal(position, "u") == "The game is already won."

    def test_no_legal_move_is_stuck_only_when_there_is_no_undo(self):
        position = board(THIEVES, "9H AS").play("t1-f")
        assert (position.legal_moves(), position.status) == ([], "playing")
        assert board(THIEVES, "9H AS", undo=False).play("t1-f").status == "stuck"

    def test_a_redeal_keeps_a_hopeless_game_going(self):
        assert board(LEFT, "9H", waste="5C").status == "playing"


class TestNotation:
    def test_letter_case_and_surrounding_spaces_are_ignored(self):
        assert board(THIEVES, "AS").play(" T1-F\n").view.score == 1

    @pytest.mark.parametrize("text", ["", "t0-f", "t29-f", "t01-f", "f-t1", "w-w", "t1 - f", "dd"])
    def test_anything_else_is_malformed_rather_than_illegal(self, text):
        with pytest.raises(MalformedMove, match="is not a move"):
            board(THIEVES, "AS").play(text)


class TestBatches:
    position = board(LEFT, "AS", "AD | AH", waste="9C", stock="AC")

    def test_a_batch_gives_the_position_after_each_move(self):
        positions = play_batch(self.position, ["t1-f", "u", "t1-f", "t2-f"])
        assert [position.view.score for position in positions] == [1, 0, 1, 2]

    @pytest.mark.parametrize("moves", ["d w-f", "d w-t1", "t2-f t2-f", "t2-f t1-f", "t2-f u"])
    def test_nothing_may_follow_a_move_that_shows_a_card(self, moves):
        with pytest.raises(IllegalMove, match="shows a new card, so it must be the last"):
            list(play_batch(self.position, moves.split()))

    def test_a_draw_may_follow_a_redeal(self):
        *_, last = play_batch(self.position.play("d"), ["r", "d"])
        assert last.view.waste == ("9C", "AC")

import random
from hashlib import sha256

import msgspec
import pytest

from soliracer_engine import GAMES, Options, RulesError, commitment, deal, imagine, rules_for
from tests.engine.boards import after, board


@pytest.mark.parametrize(
    "game, sizes, face_down, stock, draw, redeals",
    [
        ("forty-thieves-3", [4] * 12, 0, 108, 1, 0),
        ("triple-left", range(1, 13), 66, 78, 3, None),
        ("triple-left-classic", range(1, 13), 66, 78, 1, 0),
        ("forty-thieves", [4] * 10, 0, 64, 1, 0),
        ("klondike", range(1, 8), 21, 24, 3, None),
    ],
)
def test_each_game_has_its_layout_and_house_rules(game, sizes, face_down, stock, draw, redeals):
    position = deal(game, "layout")
    view = position.view
    assert [len(pile) for pile in view.tableau] == list(sizes)
    assert sum(pile.count("??") for pile in view.tableau) == face_down
    assert (view.stock, view.waste, view.score) == (stock, (), 0)
    assert position.rules.options == Options(draw=draw, redeals=redeals, undo=True)


def test_cards_are_sorted_by_their_digests_and_dealt_a_pile_at_a_time():
    order = sorted(range(104), key=lambda i: sha256(f"soliracer/deal/1:{i}:é".encode()).digest())
    position = deal("forty-thieves", "é")
    assert [*sum(position.view.tableau, ()), *position.stock] == [
        "A23456789TJQK"[i % 13] + "CDHS"[i // 13 % 4] for i in order
    ]


def test_a_seed_is_trimmed_and_normalised_but_keeps_its_letter_case():
    assert deal("klondike", " cafe\u0301\n").view == deal("klondike", "café").view
    assert deal("klondike", "Café").view != deal("klondike", "café").view
    assert commitment(" cafe\u0301 ") == sha256("soliracer/commit/1:café".encode()).hexdigest()


def test_a_seeds_length_is_counted_after_normalising():
    assert commitment(" " + "e\u0301" * 200) == commitment("é" * 200)


@pytest.mark.parametrize("seed", ["", " \t", "x" * 201, "a\0b", "\ud800"])
def test_a_seed_is_1_to_200_characters_of_text(seed):
    with pytest.raises(RulesError, match="A seed"):
        deal("klondike", seed)


def test_a_games_name_ignores_letter_case_and_spaces():
    assert rules_for(" Triple Left ") is GAMES["triple-left"]


@pytest.mark.parametrize(
    "game, hint", [("klondyke", r"Did you mean klondike\?"), ("zzz", "The games are forty-")]
)
def test_an_unknown_game_gets_a_hint(game, hint):
    with pytest.raises(RulesError, match=hint):
        rules_for(game)


def test_house_rules_change_only_what_they_name():
    assert rules_for("klondike", {"draw": 1}).options == Options(1, None, True)
    assert rules_for("forty-thieves", {"redeals": None}).options == Options(1, None, True)


@pytest.mark.parametrize(
    "name, value",
    [("draw", 2), ("draw", True), ("redeals", -1), ("redeals", "1"), ("undo", 0), ("jokers", 2)],
)
def test_a_bad_house_rule_is_named(name, value):
    with pytest.raises(RulesError, match=name):
        rules_for("klondike", {name: value})


def test_a_position_neither_prints_nor_encodes_its_cards():
    position = deal("klondike", "secret")
    assert repr(position) == "<Position in klondike, score 0>"
    with pytest.raises(TypeError):
        msgspec.json.encode(position)


def test_imagine_deals_the_unseen_cards_afresh_behind_the_same_view():
    real = after(deal("triple-left", "imagine"), "d d")
    one, same, other = (imagine(real.rules, real.view, random.Random(n)) for n in (1, 1, 2))
    assert one.view == real.view
    assert one.stock == same.stock != other.stock
    assert sorted(sum(one.face_down, one.stock)) == sorted(sum(real.face_down, real.stock))


def test_imagine_refuses_a_view_that_lacks_cards():
    with pytest.raises(RulesError, match="does not hold the cards of klondike"):
        imagine(GAMES["klondike"], board("klondike", "AS").view)


def test_a_search_can_keep_views_in_a_set():
    first, again = deal("klondike", "example"), deal("klondike", "example")
    assert len({first.view, again.view, first.play("d").view}) == 2

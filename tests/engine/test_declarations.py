"""What can be declared, by a game or by a club's house rules, and what is refused."""

import pickle

import msgspec
import pytest

from soliracer_engine import GAMES, Options, RulesError, deal, rules_for
from soliracer_engine.games import VARIANTS, variant_of
from soliracer_engine.position import opening
from soliracer_engine.words import in_words
from tests.support.manual import blocks


@pytest.mark.parametrize(
    ("game", "changes", "cause"),
    [
        ("klondike", {"builds": "upwards"}, "not 'upwards'"),
        ("klondike", {"empty_takes": "ace"}, "not 'ace'"),
        ("klondike", {"decks": 0}, "1 to 4 decks, not 0"),
        ("klondike", {"suits": "CD"}, "not 'CD'"),
        ("klondike", {"piles": ()}, "1 to 16 piles, not 0"),
        ("klondike", {"piles": (1,) * 17}, "1 to 16 piles, not 17"),
        ("klondike", {"piles": (3, -1)}, "cannot hold -1 cards"),
        ("klondike", {"face_up": 0}, "must be face up"),
        ("klondike", {"cells": 9}, "0 to 8 cells"),
        ("klondike", {"numbered": True}, "one whole deck"),
        ("klondike", {"options": Options(0, 0, True)}, "at least one card"),
        ("klondike", {"options": Options(1, -1, True)}, "-1 redeals"),
        ("spider-1", {"cells": 1}, "card by card"),
        ("spider-1", {"piles": (5,) * 10}, "54 cannot be dealt in rows of 10"),
        ("pyramid", {"piles": (1,) * 27}, "one card for each place"),
        ("golf", {"piles": (0,)}, "no card to clear"),
        ("golf", {"piles": (13,) * 4}, "take 53 cards"),
    ],
)
def test_a_declaration_that_would_be_played_wrongly_is_refused(game, changes, cause):
    with pytest.raises(RulesError, match=f"Mine cannot be played with these rules: .*{cause}"):
        variant_of(GAMES[game], "mine", "Mine", **changes)


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (
            "forty-thieves-3",
            {"decks": 1, "piles": [9] * 6},
            "take 54 cards, and 1 deck has only 52",
        ),
        ("triple-left", {"decks": 1}, "take 78 cards"),
        ("yukon", {"decks": 5}, "decks must be a whole number from 1 to 4"),
        ("yukon", {"decks": True}, "decks must be"),
        ("yukon", {"piles": []}, "piles must be a list of 1 to 16 sizes"),
        ("yukon", {"piles": [1] * 17}, "piles must be"),
        ("yukon", {"piles": "123"}, "piles must be"),
        ("yukon", {"face_up": 0}, "or null for all"),
        ("yukon", {"moves": "runs"}, "card, run, suit-run, group or room"),
        ("yukon", {"cells": None}, "cells must be"),
        ("yukon", {"shifts": True}, "no house rule called 'shifts'"),
        ("spider-2", {"cells": 1}, "has no house rule cells"),
        ("spider-2", {"draw": 3}, "draw stays 1 and redeals 0"),
        ("golf", {"face_up": 1}, "Golf has no house rule face_up"),
    ],
)
def test_house_rules_that_cannot_be_played_are_refused_with_the_cause(game, options, cause):
    with pytest.raises(RulesError, match=cause):
        rules_for(game, options)


def test_a_clubs_keys_are_carried_only_where_they_differ_and_in_one_form():
    given = {"cells": 2, "builds": "alternate-colours", "face_up": None, "piles": [7] * 7}
    rules = rules_for("klondike", given)
    text = '{"draw":3,"redeals":null,"undo":true,"piles":[7,7,7,7,7,7,7],"face_up":null,"cells":2}'
    assert rules.options.to_json() == text
    for options in (
        Options.from_json(text),
        Options(3, None, True, **given),
        rules.options.as_dict(),
    ):
        assert rules_for("klondike", options) == rules == pickle.loads(pickle.dumps(rules))
    assert (rules.is_club_variant, rules.is_standard, rules.stock_size) == (True, False, 3)

    own = rules_for("freecell", {"cells": 4, "face_up": None, "piles": [7] * 4 + [6] * 4})
    assert own is GAMES["freecell"]
    assert own.is_standard
    assert msgspec.json.encode(own.options) == b'{"draw":1,"redeals":0,"undo":true}'


def test_what_is_not_dealt_is_the_stock():
    position = deal("freecell", "x", {"piles": [6] * 8})
    assert (position.view.stock, position.view.redeals) == (4, 0)
    assert len(position.play("d").view.waste) == 1


def test_the_declarations_keep_their_documented_names():
    told = [(rules.pile_sizes[-1], rules.all_face_up, rules.moves_runs) for rules in GAMES.values()]
    assert told[:2] == [(4, True, False), (12, False, True)]


def test_different_rules_are_told_in_different_words():
    spiders = ("spider-2", "spider-4")  # They differ from the first only in their deal.
    families = [rules for rules in GAMES.values() if rules.game not in spiders]
    assert len({tuple(in_words(rules)) for rules in families}) == len(families)
    assert in_words(rules_for("freecell", {"cells": 1, "empty_takes": "none", "undo": False}))[
        1:
    ] == [
        "Build the piles down in alternate colours, moving a card, or as long a run as the empty "
        "cells allow.",
        "An empty pile takes no card.",
        "The cell holds any one card.",
        "No move can be undone.",
    ]


def test_each_named_variant_is_its_own_game():
    assert len(
        {rules_for(game, options) for _, game, options in VARIANTS} - {*GAMES.values()}
    ) == len(VARIANTS)


def test_the_manuals_new_game_is_played_from_its_declaration_alone():
    [block] = blocks("docs/rules.md", "python")
    exec(block.code, names := {})
    position = opening(names["PUTT_PUTT"], "x")
    assert (position.view.stock, position.rules.like) == (16, "golf")
    assert "King and Ace are neighbours." in in_words(position.rules)

"""`--options`, as people type it."""

import pytest

from soliracer_engine import rules_for
from soliracer_server.cli.rules import house_rules, in_short


@pytest.mark.parametrize(
    "typed",
    [
        "piles=7 7 7,face_up=all,empty_takes=king,undo=false",
        " Piles = 7,7,7, Face-Up=null; empty-takes=King undo=off, ",
        "piles=[7, 7, 7],face_up=all,empty_takes=king,undo=false",
        '{"piles": [7, 7, 7], "face_up": null, "empty_takes": "king", "undo": false}',
    ],
)
def test_pairs_and_json_mean_the_same(typed):
    options = rules_for("yukon", house_rules(typed, 3, "Unlimited")).options
    assert in_short(options) == "draw 3, redeals unlimited, undo off, piles 7 7 7, face_up all"


def test_one_pile_is_still_a_list():
    assert house_rules("piles=5,cells=5") == {"piles": [5], "cells": 5}

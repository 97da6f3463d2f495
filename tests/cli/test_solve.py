import json

import pytest

from soliracer_engine import deal
from soliracer_seeds import winnable
from tests.engine.boards import after
from tests.support.programs import SOLIRACER, output_of, run

SOLVE = (SOLIRACER, "solve")


async def test_a_win_is_printed_as_moves_that_replay():
    seed = winnable("klondike")[0].seed
    title, line = (await output_of(*SOLVE, "--game", "Klondike", "--seed", seed)).splitlines()
    assert title == f"Won in {len(line.split())} moves:"
    assert after(deal("klondike", seed), line).status == "won"


async def test_json_is_the_best_line_under_the_house_rules():
    flags = ("--draw", 3, "--redeals", " Unlimited", "--seconds", 0.2, "--json")
    found = json.loads(await output_of(*SOLVE, "--seed", "é", *flags))
    end = after(deal("forty-thieves-3", "é", {"draw": 3, "redeals": None}), found["moves"])
    assert list(found) == ["won", "score", "moves", "unwinnable"]
    assert (found["won"], found["score"]) == (end.status == "won", end.view.score)


async def test_a_proof_under_a_clubs_rules_is_told_from_no_win_found():
    flags = ("--game", "freecell", "--seed", "#1", "--options", "cells=0", "--seconds", 100)
    assert (await output_of(*SOLVE, *flags)).startswith("This deal cannot be won. The best line")


async def test_running_out_of_time_is_no_win_found():
    out = await output_of(*SOLVE, "--seed", "x", "--seconds", 1e-9)
    assert out.startswith("No win found. The best line scores ")


@pytest.mark.parametrize(
    "flag, value, cause",
    [
        ("--game", "klondyke", "Did you mean klondike?"),
        ("--seed", " ", "A seed has 1 to 200 characters"),
        ("--seconds", "nan", "--seconds must be more than 0"),
        ("--draw", "2", "draw must be 1 or 3"),
        ("--redeals", "lots", "--redeals takes a whole number"),
    ],
)
async def test_bad_input_gets_one_line(flag, value, cause):
    result = await run(*SOLVE, "--seed", "x", flag, value)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert cause in result.err

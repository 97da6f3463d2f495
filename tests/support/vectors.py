"""Games for tests: stored ones, compared with another program's rules, and random ones."""

import json
from itertools import accumulate
from pathlib import Path
from typing import get_args

import msgspec

from soliracer_engine import GAMES, Position, RulesError, rules_for
from soliracer_engine.position import opening
from soliracer_engine.rules import Builds, EmptyTakes, Moves

_FILE = Path(__file__).parents[1] / "engine" / "games.jsonl"

VECTORS = [json.loads(line) for line in _FILE.read_text(encoding="utf-8").splitlines()]
WINS = {game["game"]: game for game in VECTORS if game["checkpoints"][-1]["status"] == "won"}
STUCK = {game["game"]: game for game in VECTORS if game["checkpoints"][-1]["status"] == "stuck"}


def random_rules(rng):
    """One of the games or, two times in three, a random club variant of one."""
    if rng.random() < 1 / 3:
        game = rng.choice(list(GAMES.values()))
        return rules_for(game.game, {} if game.family == "spider" else _stock_rules(rng))
    game = rng.choice([game for game in GAMES.values() if game.family == "foundations"])
    count, tallest = rng.randint(1, 16), rng.choice([2, 5, 12])
    club = {
        "decks": rng.choice([1, 1, 2, 3, 4]),
        "piles": [rng.randint(0, tallest) for _ in range(count)],
        "face_up": rng.choice([None, 1, 2, 5]),
        "builds": rng.choice(get_args(Builds)),
        "moves": rng.choice(get_args(Moves)),
        "empty_takes": rng.choice(get_args(EmptyTakes)),
        "cells": rng.choice([0, 0, 1, 2, 4, 8]),
    }
    try:
        options = {key: value for key, value in club.items() if rng.random() < 0.7}
        return rules_for(game.game, options | _stock_rules(rng))
    except RulesError:
        return random_rules(rng)


def _stock_rules(rng):
    choices = {"draw": [1, 3], "redeals": [0, 1, None], "undo": [True, False]}
    return {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.4}


def playout(rules, seed, rng, length):
    """The deal, and then each move of a random game that likes to score, with its result."""
    position = opening(rules, seed)
    yield "", position
    for _ in range(length):
        moves = position.legal_moves() + ["u"] * position.view.undo
        if not moves:
            return
        [move] = rng.choices(moves, list(map(_liking, moves)))
        position = position.play(move)
        yield move, position


def _liking(move):
    return 8 if move.endswith("f") else 0.1 if "-c" in move else 1


def vector(rules, seed, rng, length):
    """A random game, as a line of docs/vectors/."""
    return as_vector(rules, seed, [move for move, _ in playout(rules, seed, rng, length)][1:])


def as_vector(rules, seed, moves):
    boards = [
        {"view": each.view, "legal": each.legal_moves(), "status": each.status}
        for each in accumulate(moves, Position.play, initial=opening(rules, seed))
    ]
    line = {"game": rules.game, "options": rules.options, "seed": seed, "moves": moves}
    return json.loads(msgspec.json.encode(line | {"boards": boards}))

"""Writes the files of docs/vectors/ that are missing. Those that are there never change."""

import json
import random

from soliracer_engine import GAMES, rules_for
from soliracer_engine.games import VARIANTS
from soliracer_engine.position import opening
from soliracer_engine.solver import solve_within
from tests.support.manual import ROOT
from tests.support.vectors import as_vector, random_rules, vector

FOLDER = ROOT / "docs" / "vectors"


def of_game(rules):
    """A random game and, unless that would be very long, a won one."""
    yield vector(rules, "617", random.Random(rules.game), 80)
    for seed in map("vector-{}".format, range(1, 20) if rules.decks < 3 else ()):
        if (solution := solve_within(opening(rules, seed), 20_000)).won:
            yield as_vector(rules, seed, solution.moves)
            return


def of_house_rules():
    rng = random.Random(1)
    named = [rules_for(game, options) for _, game, options in VARIANTS]
    for rules in named + [random_rules(rng) for _ in range(12)]:
        yield vector(rules, "house", rng, 25)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    files = {game: of_game(rules) for game, rules in GAMES.items()}
    for name, games in (files | {"house-rules": of_house_rules()}).items():
        if not (file := FOLDER / f"{name}.jsonl").exists():
            lines = [json.dumps(game, separators=(",", ":")) + "\n" for game in games]
            file.write_text("".join(lines), encoding="utf-8")

import json

import msgspec
import pytest

from soliracer_engine import GAMES, commitment, deal, rules_for
from tests.engine.publish_vectors import FOLDER
from tests.support.vectors import VECTORS, as_vector


@pytest.mark.parametrize("vector", VECTORS, ids=lambda v: f"{v['game']}:{v['seed']}")
def test_a_whole_game_passes_every_checkpoint(vector):
    assert commitment(vector["seed"]) == vector["commitment"]
    positions = [deal(vector["game"], vector["seed"], vector["options"])]
    for move in vector["moves"]:
        positions.append(positions[-1].play(move))
    for checkpoint in vector["checkpoints"]:
        position = positions[checkpoint["seq"]]
        assert msgspec.json.decode(msgspec.json.encode(position.view)) == checkpoint["view"]
        assert sorted(position.legal_moves()) == checkpoint["legal"]
        assert position.status == checkpoint["status"]


@pytest.mark.parametrize("name", [*GAMES, "house-rules"])
def test_the_published_vectors_are_what_the_engine_plays(name):
    lines = (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines
    for game in map(json.loads, lines):
        rules = rules_for(game["game"], game["options"])
        assert as_vector(rules, game["seed"], game["moves"]) == game

import msgspec
import pytest

from soliracer_engine import commitment, deal
from tests.support.vectors import VECTORS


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

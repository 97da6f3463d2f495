"""Whole games, with checkpoints that were compared with another program's rules."""

import json
from pathlib import Path

_FILE = Path(__file__).parents[1] / "engine" / "games.jsonl"

VECTORS = [json.loads(line) for line in _FILE.read_text(encoding="utf-8").splitlines()]
WINS = {game["game"]: game for game in VECTORS if game["checkpoints"][-1]["status"] == "won"}
STUCK = {game["game"]: game for game in VECTORS if game["checkpoints"][-1]["status"] == "stuck"}

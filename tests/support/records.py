"""A small true record, with only the fields that every record has, for tests to tamper with."""

import json

from soliracer_engine import commitment, deal
from tests.support.vectors import WINS

_WIN = WINS["triple-left"]


def sample_record():
    """Ada wins, Zoë and 李 tie on the way there, and Dan never moves."""
    rows = [
        _row("p1", "Ada", 1, _WIN["moves"], "won"),
        _row("p2", "Zoë", 2, _WIN["moves"][:60], "resigned"),
        _row("p3", "李", 2, _WIN["moves"][:60], "timeout"),
        _row("p4", "Dan", 4, [], "timeout"),
    ]
    return {
        "format": 1,
        "game": "triple-left",
        "options": {"draw": 3, "redeals": None, "undo": True} | (_WIN["options"] or {}),
        "seed": _WIN["seed"],
        "commitment": commitment(_WIN["seed"]),
        "tiebreak": "time",
        "time_limit_s": 1800,
        "player_count": len(rows),
        "players": rows,
    }


def page(record, start, stop):
    return record | {"offset": start, "players": record["players"][start:stop]}


def encoded(record):
    return json.dumps(record).encode()


def _row(player, name, rank, moves, status):
    position = deal("triple-left", _WIN["seed"], _WIN["options"])
    for move in moves:
        position = position.play(move)
    return {
        "player": player,
        "name": name,
        "bot": False,
        "status": status,
        "rank": rank,
        "score": position.view.score,
        "moves": list(moves),
        "elapsed_ms": [100 * seq for seq in range(1, len(moves) + 1)],
    }

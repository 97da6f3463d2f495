"""Turn a race's record into training data: one line of JSON for each (view, move) pair.

Run it as: python walk_record.py record.json > pairs.jsonl
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec

from soliracer_engine import Record, View, deal, read_record


def pairs(record: Record, moves: list[str]) -> Iterator[tuple[View, str]]:
    """What the player saw before each move, and the move."""
    position = deal(record.game, record.seed, record.options)
    for move in moves:
        yield position.view, move
        position = position.play(move)


if __name__ == "__main__":
    record = read_record(Path(sys.argv[1]).read_bytes())
    for row in record.players:
        for view, move in pairs(record, row.moves):
            line = {"player": row.player, "rank": row.rank, "view": view, "move": move}
            print(msgspec.json.encode(line).decode())

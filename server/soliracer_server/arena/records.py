"""The arena's games as records: each deal is a race between all the bots."""

import re
from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path

import msgspec

from soliracer_engine import Position, Record, Rules, commitment
from soliracer_engine.position import opening
from soliracer_engine.ranking import Milestone, rank_key
from soliracer_engine.records import RecordRow

from .referee import Outcome

_SEED_IN_NAME = 40


def save_records(
    folder: Path,
    rules: Rules,
    time_limit_s: int,
    seeds: Sequence[str],
    outcomes: Mapping[str, Sequence[Outcome]],
) -> None:
    """A file for each deal. Raises `OSError`."""
    for index, seed in enumerate(seeds):
        games = {name: played[index] for name, played in outcomes.items()}
        record = _record(rules, time_limit_s, seed, games)
        (folder / file_name(index, seed)).write_bytes(msgspec.json.encode(record) + b"\n")


def file_name(index: int, seed: str) -> str:
    """A seed is any text, so the deal's number is what makes the name unique."""
    words = re.findall(r"\w+", seed[:_SEED_IN_NAME])
    return "-".join([f"{index + 1:04}", *words]) + ".json"


def _record(rules: Rules, time_limit_s: int, seed: str, games: Mapping[str, Outcome]) -> Record:
    start = opening(rules, seed)
    rows = [_row(start, number, *game) for number, game in enumerate(games.items(), start=1)]
    keys = [rank_key("moves", row.score, 0, row.score_seq or 0) for row in rows]
    for row, key in zip(rows, keys, strict=True):
        row.rank = 1 + sum(other < key for other in keys)
    return Record(
        format=1,
        game=rules.game,
        options=rules.options,
        seed=seed,
        commitment=commitment(seed),
        tiebreak="moves",
        # The arena enforces no clock, and a record's moves must all be within its limit.
        time_limit_s=max(time_limit_s, *(ceil(game.thinking_s) for game in games.values())),
        player_count=len(rows),
        players=sorted(rows, key=lambda row: row.rank or 0),
    )


def _row(position: Position, number: int, name: str, game: Outcome) -> RecordRow:
    best = Milestone()
    for seq, (move, elapsed_ms) in enumerate(zip(game.line, game.elapsed_ms, strict=True), 1):
        position = position.play(move)
        best = best.after(position.view.score, elapsed_ms, seq)
    reached, status = best.of(position.view.score), position.status
    return RecordRow(
        player=f"bot-{number}",
        name=f"{name} (forfeit)" if game.forfeit else name,
        bot=True,
        status="resigned" if status == "playing" else status,
        rank=0,
        score=reached.score,
        score_ms=reached.score_ms,
        score_seq=reached.score_seq,
        moves=game.line,
        elapsed_ms=game.elapsed_ms,
    )

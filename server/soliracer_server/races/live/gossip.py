"""A committed move as a word for other servers: what the standings need, and no card."""

from typing import cast

from soliracer_engine.ranking import Status

from ...db.steps import Step


def write_move(race: str, player: str, step: Step) -> str:
    return (
        f"{race},{player},{step.status},{step.attempt},{step.seq},{step.elapsed_ms},"
        f"{step.score},{step.score_ms},{step.score_seq}"
    )


def is_code(word: str) -> bool:
    return "," not in word


def race_of(word: str) -> str:
    return word.partition(",")[0]


def read_move(word: str) -> tuple[str, Step]:
    """The player, and a step without its moves."""
    _, player, status, *numbers = word.split(",")
    attempt, seq, elapsed_ms, score, score_ms, score_seq = map(int, numbers)
    ending = cast(Status, status)
    return player, Step(attempt, seq, seq, "", elapsed_ms, score, score_ms, score_seq, ending)

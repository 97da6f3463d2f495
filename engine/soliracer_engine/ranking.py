"""Who is ahead: the higher score, then whoever reached it first."""

from typing import Literal

Tiebreak = Literal["time", "moves"]
Status = Literal["waiting", "playing", "won", "stuck", "resigned", "timeout"]

Milestones = tuple[tuple[int, int], ...]
"""For each score so far, from 0 up, the `(score_ms, score_seq)` at which it was first reached."""

NO_MILESTONES: Milestones = ((0, 0),)


def with_milestone(milestones: Milestones, score: int, elapsed_ms: int, seq: int) -> Milestones:
    """The milestones after a move. A score regained after an undo keeps its first time."""
    return (*milestones, (elapsed_ms, seq)) if score == len(milestones) else milestones


def rank_key(tiebreak: Tiebreak, score: int, score_ms: int, score_seq: int) -> tuple[int, int]:
    """Sorts the best first. Equal keys are an exact tie."""
    return -score, score_ms if tiebreak == "time" else score_seq

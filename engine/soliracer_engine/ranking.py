"""Who is ahead: the higher score, then whoever reached it first."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Tiebreak = Literal["time", "moves"]
Status = Literal["waiting", "playing", "won", "stuck", "resigned", "timeout"]


class Milestone(Struct, frozen=True, gc=False):
    """When the best score so far was first reached, and through `before`, each lower one."""

    score: int = 0
    score_ms: int = 0
    score_seq: int = 0
    before: "Milestone | None" = None

    def after(self, score: int, elapsed_ms: int, seq: int) -> "Milestone":
        """After a move. A score regained after an undo keeps its first time."""
        if score > self.score:
            return Milestone(score, elapsed_ms, seq, self)
        if self.before is None or self.of(score).score == score:
            return self
        # A pair scores two, so a score that was skipped may be reached after an undo.
        return replace(self, before=self.before.after(score, elapsed_ms, seq))

    def of(self, score: int) -> "Milestone":
        found = self
        while found.score > score and found.before:
            found = found.before
        return found


def rank_key(tiebreak: Tiebreak, score: int, score_ms: int, score_seq: int) -> tuple[int, int]:
    """Sorts the best first. Equal keys are an exact tie."""
    return -score, score_ms if tiebreak == "time" else score_seq

"""One player's game: the position, and what the ranking needs to know of its past."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat

from msgspec import Struct

from soliracer_engine import Position
from soliracer_engine.moves import DRAW
from soliracer_engine.position import play_batch
from soliracer_engine.ranking import Milestone

from ..core import limits
from ..core.refusal import Refusal
from ..db.steps import Step
from .fair_play import counts_for_pace
from .store.rows import Attempt, LoggedStep


class Game(Struct, frozen=True, gc=False):
    position: Position
    seq: int = 0
    best: Milestone = Milestone()
    counted: int = 0
    """How many of its moves count for the rule on pace."""

    def replayed(self, timed: Iterable[tuple[str, int]]) -> "Game":
        """The game after moves that need no check of a batch, each with its time."""
        position, seq, best, counted = self.position, self.seq, self.best, self.counted
        for move, elapsed_ms in timed:
            score, position, seq = position.view.score, position.play(move), seq + 1
            if move != DRAW:
                counted += counts_for_pace(position.rules, move)
            if position.view.score != score:
                best = best.after(position.view.score, elapsed_ms, seq)
        return Game(position, seq, best, counted)


def take_step(game: Game, attempt: Attempt, moves: Sequence[str], now: int) -> tuple[Game, Step]:
    """The game after `moves`, and the step to commit before anybody may see it.

    Raises `IllegalMove`.
    """
    if game.seq + len(moves) > limits.MOVES_PER_ATTEMPT:
        raise Refusal(
            "not_allowed",
            "attempt_too_long",
            "An attempt has at most {most:,} moves: resign.",
            most=limits.MOVES_PER_ATTEMPT,
        )
    assert attempt.started_at is not None
    # A clock that is set back must not make a record's times run backwards.
    if (elapsed_ms := now - attempt.started_at) < attempt.elapsed_ms:
        elapsed_ms = attempt.elapsed_ms
    if len(moves) == 1:
        after = game.replayed(((moves[0], elapsed_ms),))
    else:
        # For its checks alone. A batch is rare, and may cost twice.
        list(play_batch(game.position, moves))
        after = game.replayed(zip(moves, repeat(elapsed_ms)))
    reached = after.best.of(after.position.view.score)
    return after, Step(
        attempt.id,
        game.seq,
        after.seq,
        " ".join(moves),
        elapsed_ms,
        reached.score,
        reached.score_ms,
        reached.score_seq,
        after.position.status,
    )


def timed_moves(log: Iterable[LoggedStep]) -> Iterator[tuple[str, int]]:
    """Each move, and its time."""
    return ((move, step.elapsed_ms) for step in log for move in step.moves.split())


def score_changes(log: Iterable[LoggedStep]) -> list[tuple[int, int]]:
    changes = [(0, 0)]
    for step in log:
        if step.score != changes[-1][1]:
            changes.append((step.elapsed_ms, step.score))
    return changes

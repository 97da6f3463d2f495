"""One strategy plays one deal, under the rules that a server would hold it to."""

import random
import time
from collections.abc import Callable

import msgspec

from soliracer_client.loading import load_strategy
from soliracer_client.protocol.replies import Board
from soliracer_client.strategy import Seat, StrategyError
from soliracer_engine import Options, Position, RulesError, deal
from soliracer_engine.position import play_batch

from ..core.limits import MOVES_PER_ATTEMPT


class Assignment(msgspec.Struct, frozen=True):
    """What to play. `bot` is as typed. With no `seed`, the bot is only loaded, to check it."""

    bot: str
    game: str
    options: Options
    time_limit_s: int
    seed: str | None = None
    keep_moves: bool = False


class Outcome(msgspec.Struct):
    """How a deal went. A forfeit scores nothing; `forfeit` is its cause, in full.

    If moves are kept, `line` has them, and `elapsed_ms` the time spent thinking up to each.
    """

    score: int = 0
    won: bool = False
    moves: int = 0
    thinking_s: float = 0
    cpu_s: float = 0
    forfeit: str | None = None
    line: list[str] = []
    elapsed_ms: list[int] = []


def play_deal(assignment: Assignment, on_answer: Callable[[], None]) -> Outcome:
    """Play to the end. The strategy's file is run afresh, so no deal depends on an earlier one."""
    random.seed(f"soliracer/arena/1:{assignment.seed}")
    outcome = Outcome()
    try:
        seat = Seat(load_strategy(assignment.bot))
        if assignment.seed is not None:
            start = deal(assignment.game, assignment.seed, assignment.options)
            end = play_out(seat, start, assignment, outcome, on_answer)
            outcome.score, outcome.won = end.view.score, end.status == "won"
    except StrategyError as error:
        outcome.forfeit = str(error)
    return outcome


def play_out(
    seat: Seat,
    position: Position,
    assignment: Assignment,
    outcome: Outcome,
    on_answer: Callable[[], None],
) -> Position:
    started_at = int(time.time() * 1000)
    while position.status == "playing":
        board = Board(
            race="ARENA",
            game=position.rules.game,
            options=position.rules.options,
            seq=outcome.moves,
            view=position.view,
            legal=position.legal_moves(),
            status="playing",
            started_at=started_at,
            ends_at=started_at + assignment.time_limit_s * 1000,
        )
        started_s, started_cpu_s = time.perf_counter(), time.process_time()
        moves = seat.ask_blocking(board)
        outcome.thinking_s += time.perf_counter() - started_s
        outcome.cpu_s += time.process_time() - started_cpu_s
        on_answer()
        if moves is None:
            break
        if outcome.moves + len(moves) > MOVES_PER_ATTEMPT:
            reason = (
                f"A game has at most {MOVES_PER_ATTEMPT:,} moves: return None to resign in time."
            )
            raise seat.refused(board, moves[0] if len(moves) == 1 else moves, reason)
        try:
            *_, position = play_batch(position, moves)
        except RulesError as error:
            raise seat.refused(board, moves, str(error)) from None
        outcome.moves += len(moves)
        if assignment.keep_moves:
            outcome.line += moves
            outcome.elapsed_ms += [int(outcome.thinking_s * 1000)] * len(moves)
    return position

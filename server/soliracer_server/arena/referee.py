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
from soliracer_engine.records import MAX_MOVES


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


class Referee:
    """It shows one game's boards, judges the answers, and keeps the count in `outcome`."""

    def __init__(self, position: Position, assignment: Assignment, outcome: Outcome) -> None:
        self.position, self.outcome = position, outcome
        self._assignment = assignment
        self._started_at = int(time.time() * 1000)

    def board(self) -> Board | None:
        """None once the game has ended."""
        position = self.position
        if position.status != "playing":
            return None
        return Board(
            race="ARENA",
            game=position.rules.game,
            options=position.rules.options,
            seq=self.outcome.moves,
            view=position.view,
            legal=position.legal_moves(),
            status="playing",
            started_at=self._started_at,
            ends_at=self._started_at + self._assignment.time_limit_s * 1000,
        )

    def play(self, moves: list[str]) -> None:
        """Raises `RulesError`."""
        outcome = self.outcome
        if outcome.moves + len(moves) > MAX_MOVES:
            raise RulesError(f"A game has at most {MAX_MOVES:,} moves: resign in time.")
        *_, self.position = play_batch(self.position, moves)
        outcome.moves += len(moves)
        if self._assignment.keep_moves:
            outcome.line += moves
            outcome.elapsed_ms += [int(outcome.thinking_s * 1000)] * len(moves)

    def finish(self) -> None:
        position = self.position
        self.outcome.score, self.outcome.won = position.view.score, position.status == "won"


def play_deal(assignment: Assignment, on_answer: Callable[[], None]) -> Outcome:
    """Play to the end. The strategy's file is run afresh, so no deal depends on an earlier one."""
    random.seed(f"soliracer/arena/1:{assignment.seed}")
    outcome = Outcome()
    try:
        seat = Seat(load_strategy(assignment.bot))
        if assignment.seed is not None:
            start = deal(assignment.game, assignment.seed, assignment.options)
            play_out(seat, start, assignment, outcome, on_answer)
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
    referee = Referee(position, assignment, outcome)
    while board := referee.board():
        started_s, started_cpu_s = time.perf_counter(), time.process_time()
        moves = seat.ask_blocking(board)
        outcome.thinking_s += time.perf_counter() - started_s
        outcome.cpu_s += time.process_time() - started_cpu_s
        on_answer()
        if moves is None:
            break
        try:
            referee.play(moves)
        except RulesError as error:
            raise seat.refused(board, moves[0] if len(moves) == 1 else moves, str(error)) from None
    referee.finish()
    return referee.position

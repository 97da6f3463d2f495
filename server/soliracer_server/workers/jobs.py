"""The child process: one JSON job on each line of input, and one answer on each line of output."""

import os
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import lru_cache, reduce

import msgspec

from soliracer_client.bots import BOTS
from soliracer_client.protocol.replies import Board
from soliracer_engine import Options, Position, deal, solve


class FindWin(msgspec.Struct, tag=True):
    """Answered with a winning line, its moves joined by spaces, or null."""

    game: str
    options: Options
    seed: str
    cpu_s: float


class ChooseMove(msgspec.Struct, tag=True):
    """Answered with a move, or null to resign."""

    player: str
    bot: str
    board: Board


class Failure(msgspec.Struct):
    """The answer to a job that raised, for the server's own log."""

    traceback: str


def _find_win(job: FindWin) -> str | None:
    opening = deal(job.game, job.seed, job.options)
    deadline = time.process_time() + job.cpu_s
    moves = solve(opening, lambda: time.process_time() < deadline).moves
    # The promise of a winnable deal rests on the rules, not on the solver.
    return " ".join(moves) if reduce(Position.play, moves, opening).status == "won" else None


@lru_cache(maxsize=256)
def _strategy(player: str, bot: str) -> Callable[[Board], str | None]:
    return BOTS[bot]()


def _answer(job: FindWin | ChooseMove) -> str | Failure | None:
    try:
        if isinstance(job, FindWin):
            return _find_win(job)
        return _strategy(job.player, job.bot)(job.board)
    except Exception:
        return Failure(traceback.format_exc())


def _read_jobs(jobs: queue.SimpleQueue[bytes]) -> None:
    # Not sys.stdin itself, whose lock this thread would hold while the interpreter exits.
    for line in os.fdopen(sys.stdin.fileno(), "rb", closefd=False):
        jobs.put(line)
    # Input closes when the server ends, even by kill -9, and a job under way is of no use then.
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_jobs, args=(jobs,), daemon=True).start()
    decoder: msgspec.json.Decoder[FindWin | ChooseMove] = msgspec.json.Decoder(FindWin | ChooseMove)
    while True:
        answer = _answer(decoder.decode(jobs.get()))
        try:
            os.write(sys.stdout.fileno(), msgspec.json.encode(answer) + b"\n")
        except OSError:
            os._exit(0)


if __name__ == "__main__":
    main()

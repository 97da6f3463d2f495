"""Playing many deals on all cores, in processes that a strategy may hang or crash."""

import asyncio
import os
import sys
from collections.abc import Callable, Sequence

from ..workers.child import pulse
from ..workers.worker import Worker, WorkerDied
from .programs import is_program, play_program
from .referee import Assignment, Outcome, play_deal


def available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


async def play_all(
    assignments: Sequence[Assignment],
    jobs: int,
    move_limit_s: float,
    on_outcome: Callable[[], None],
) -> list[Outcome]:
    """The outcome of each assignment, in order.

    Each worker has a fixed share, so that nothing about a result depends on who was quicker.
    """
    outcomes: dict[int, Outcome] = {}

    async def play_share(first: int) -> None:
        worker = Worker(patience_s=move_limit_s)
        try:
            for index in range(first, len(assignments), jobs):
                outcomes[index] = await _play(worker, assignments[index], move_limit_s)
                on_outcome()
            await worker.dismiss()
        finally:
            await worker.close()

    async with asyncio.TaskGroup() as shares:
        for first in range(jobs):
            shares.create_task(play_share(first))
    return [outcomes[index] for index in range(len(assignments))]


async def _play(worker: Worker, assignment: Assignment, move_limit_s: float) -> Outcome:
    if is_program(assignment.bot):
        return await play_program(assignment, move_limit_s)
    try:
        return await worker.run(play_deal, assignment, pulse)
    except WorkerDied as error:
        cause = f"The strategy ended its process, with status {error.status}."
    except TimeoutError:
        cause = f"The strategy gave no answer in {move_limit_s:g} s (see --move-seconds)."
    return Outcome(forfeit=cause)

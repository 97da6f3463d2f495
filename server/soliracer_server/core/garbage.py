"""Garbage collection only when there may be much to find, since it pauses every game.

Play leaves no cycles, but each move replaces some of its connection's objects. Python would stop
every few moves to look at those, and find nothing. A closed connection leaves a dozen, in 2 KiB.
"""

import asyncio
import gc
from collections.abc import Sized

LOOK_EVERY_S = 1.0
# How far the count of objects may grow. An open connection holds about 120.
SPARE_OBJECTS = 400_000
SPARE_PER_CONNECTION = 200


async def collect_garbage(connections: Sized) -> None:
    """For the whole process, until cancelled."""
    # What start-up made lives for ever, so the collector need not look at it again.
    gc.freeze()
    gc.disable()
    while True:
        await asyncio.sleep(LOOK_EVERY_S)
        if gc.get_count()[0] > SPARE_OBJECTS + SPARE_PER_CONNECTION * len(connections):
            gc.collect()

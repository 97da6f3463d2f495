"""Garbage collection by the clock, and seldom.

Play leaves no cycles to collect, but each move replaces some of its connection's objects. Python
would stop every few moves to look at those, and find nothing. A broken connection leaves a few KiB.
"""

import asyncio
import gc

EVERY_S = 600
# After this many more objects Python collects unasked, which bounds what a flood can leave.
MOST_NEW_OBJECTS = 2_000_000


async def collect_garbage() -> None:
    """For the whole process, until cancelled."""
    # What start-up made lives for ever, so the collector need not look at it again.
    gc.freeze()
    gc.set_threshold(MOST_NEW_OBJECTS)
    while True:
        await asyncio.sleep(EVERY_S)
        gc.collect()

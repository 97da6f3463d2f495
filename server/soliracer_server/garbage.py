"""Garbage collection by the clock, and seldom.

Play leaves no cycles to collect, but each move replaces some of its connection's objects. Python
would stop every few moves to look at those, and find nothing. A broken connection leaves a few KiB.
"""

import asyncio
import gc
from time import perf_counter

SHARE_OF_TIME = 0.001
SHORTEST_REST_S, LONGEST_REST_S = 10, 600
# After this many more objects Python collects unasked, which bounds what a flood can leave.
MOST_NEW_OBJECTS = 1_000_000


async def collect_garbage() -> None:
    """For the whole process, until cancelled."""
    # What start-up made lives for ever, so the collector need not look at it again.
    gc.freeze()
    gc.set_threshold(MOST_NEW_OBJECTS, 0, 0)
    while True:
        began = perf_counter()
        gc.collect()
        rest_s = (perf_counter() - began) / SHARE_OF_TIME
        await asyncio.sleep(min(max(rest_s, SHORTEST_REST_S), LONGEST_REST_S))

"""Garbage collection in small pieces, since it pauses every game.

Only what is new is looked at, and whatever survives is set aside. Neither play nor a closed
connection leaves a cycle among those, so all of them are looked at again only if memory shows
that something has.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

COLLECT_EVERY_S = 0.25
LOOK_AT_MEMORY_EVERY = 40
# How far the count of allocations may grow, beyond doubling. A player holds about 250.
SPARE_BLOCKS = 2_000_000
SPARE_PER_CONNECTION = 500


async def collect_garbage(connections: Sized) -> None:
    """For the whole process, until cancelled."""
    gc.freeze()
    gc.disable()
    blocks_in_use = sys.getallocatedblocks()
    while True:
        for _ in range(LOOK_AT_MEMORY_EVERY):
            await asyncio.sleep(COLLECT_EVERY_S)
            gc.collect(0)
            gc.freeze()
        allowed = 2 * blocks_in_use + SPARE_BLOCKS + SPARE_PER_CONNECTION * len(connections)
        if sys.getallocatedblocks() > allowed:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            blocks_in_use = sys.getallocatedblocks()

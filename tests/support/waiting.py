"""Waiting for what a server does in its own time."""

import asyncio


async def until(holds):
    async with asyncio.timeout(30):
        while not holds():
            await asyncio.sleep(0.02)

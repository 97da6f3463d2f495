"""Reads of one kind share a query, so a crowd that comes at once costs few of them."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Generic, TypeVar

from .group_commit import fail_all

K = TypeVar("K")
V = TypeVar("V")

MOST_KEYS = 100


class Together(Generic[K, V]):
    def __init__(self, read: Callable[[list[K]], Awaitable[Mapping[K, V]]]) -> None:
        self._read = read
        self._waiting: list[tuple[K, asyncio.Future[V | None]]] = []
        self._task: asyncio.Task[None] | None = None

    async def get(self, key: K) -> V | None:
        """From a query that begins after this call. Two who ask for one key share the value."""
        self._waiting.append((key, asyncio.get_running_loop().create_future()))
        if self._task is None:
            self._task = asyncio.create_task(self._serve())
        return await self._waiting[-1][1]

    async def _serve(self) -> None:
        try:
            while self._waiting:
                batch = self._waiting[:MOST_KEYS]
                found = await self._read([key for key, _ in batch])
                del self._waiting[: len(batch)]
                for key, future in batch:
                    if not future.cancelled():
                        future.set_result(found.get(key))
        except Exception as error:
            # Its traceback holds this frame, which must not hold the futures in a cycle.
            batch.clear()
            fail_all([self._waiting.pop()[1] for _ in range(len(self._waiting))], error)
        finally:
            self._task = None

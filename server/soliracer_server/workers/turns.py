"""Long work on the event loop, cut up so that no move waits for it."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import perf_counter
from typing import TypeVar

import msgspec

T = TypeVar("T")

TURN_S = 0.002
# A real sleep. After `sleep(0)` the loop takes the interpreter's lock straight back, and the
# thread that commits moves can wait for it for as long as the work lasts.
REST_S = 0.001


class _Turns:
    """Turns are booked one after another, or many long works would add theirs up into one wait."""

    next_at = 0.0

    @classmethod
    def wait_s(cls, now: float) -> float:
        begins = max(cls.next_at, now + REST_S)
        cls.next_at = begins + TURN_S + REST_S
        return begins - now


async def in_turns(
    items: Iterable[T], *, keep_up: bool = False, can_queue: bool = False
) -> AsyncIterator[T]:
    """Each item, with a rest whenever the caller has had its turn.

    With `keep_up` the turns grow on a busy loop, to a third of its time. That is for one task
    alone, since several would lengthen each other's. All work that `can_queue` takes one turn at
    a time, so nothing urgent may.
    """
    turn_ends = perf_counter() + TURN_S
    for item in items:
        if (now := perf_counter()) > turn_ends:
            await asyncio.sleep(_Turns.wait_s(now) if can_queue else REST_S)
            rested_s = perf_counter() - now
            turn_ends = now + rested_s + max(TURN_S, rested_s / 2 if keep_up else 0)
        yield item


async def joined(*parts: bytes) -> bytes:
    # A large join lets go of the interpreter's lock, so in a thread it holds up nothing.
    return await asyncio.to_thread(b"".join, parts)


async def json_with_rows(head: object, rows: Iterable[bytes]) -> bytes:
    """`head`, whose last field is an empty list, with `rows` of ready JSON in that list."""
    parts = [part for row in rows for part in (b",", row)][1:]
    return await joined(msgspec.json.encode(head).removesuffix(b"]}"), *parts, b"]}")

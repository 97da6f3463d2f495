"""Saying what a request would do, by doing it and rolling that back.

Whatever does something that a person would want to know beforehand calls `note` as it does so.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar

from soliracer_client.protocol.replies import Consequence, Consequences

from ..core.site import Site
from ..db.database import Transaction
from . import limits

_noted: ContextVar[list[Consequence]] = ContextVar("consequences")


class _RollBack(Exception):
    pass


def note(kind: str, sentence: str, **details: str | int) -> None:
    """As with a `Refusal`, the two are literals, and a kind has one sentence."""
    message = sentence.format_map(details)
    _noted.get([]).append(Consequence(kind=kind, message=message, details=details))


async def rehearse(
    site: Site, player: str, act: Callable[[Transaction], Awaitable[None]]
) -> Consequences:
    site.throttle(limits.REHEARSALS_PER_PLAYER, "questions about consequences").take(player)
    noted: list[Consequence] = []
    token = _noted.set(noted)
    try:
        with suppress(_RollBack):
            async with site.db.transaction() as tx:
                await act(tx)
                raise _RollBack
    finally:
        _noted.reset(token)
    return Consequences(consequences=noted)

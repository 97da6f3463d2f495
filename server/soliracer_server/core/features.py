"""All that a feature plugs into the server."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from soliracer_client.protocol.common import Message
from soliracer_client.protocol.requests import Move

from ..db.migrations import Schema
from ..db.steps import Step
from .chores import Chore
from .hooks import Hooked
from .notices import Notice
from .peer import Peer

if TYPE_CHECKING:
    from starlette.responses import Response

    from .site import Site

Handler = Callable[["Site", Peer, Any], Awaitable[Message]]
"""Returns the reply to a request, or raises `Refusal`."""
Route = Callable[..., Awaitable["Response"]]
"""Takes a `Call`, and the parameters of its path by name."""


class AllowedMove(Protocol):
    """A move that wants only its commit."""

    @property
    def step(self) -> Step: ...

    def conclude(self, is_stored: bool) -> Message | None:
        """Called once the commit is over, whatever came of it. The reply, if it was stored."""


Shortcut = Callable[["Site", Peer, Move], AllowedMove | None]
"""Judges a usual move without waiting for anything. None leaves the move to its handler."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    name: str
    """Stored with the count of its migrations, so it never changes."""
    schema: Schema = field(default_factory=Schema)
    requests: Mapping[type[Message], Handler] = field(default_factory=dict)
    bulk_requests: Mapping[type[Message], Handler] = field(default_factory=dict)
    """They only read, and may read much: they queue, so that no other request does."""
    shortcut: Shortcut | None = None
    routes: Mapping[str, Route] = field(default_factory=dict)
    bulk_routes: Mapping[str, Route] = field(default_factory=dict)
    posts: Mapping[str, Route] = field(default_factory=dict)
    """Only the site's own page may call them."""
    hooks: Sequence[Hooked] = ()
    notices: Mapping[type[Notice], Callable[[Site, Any], Awaitable[None]]] = field(
        default_factory=dict
    )
    chores: Sequence[Chore] = ()
    on_start: Sequence[Callable[[Site], Awaitable[None]]] = ()

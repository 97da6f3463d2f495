"""How a feature lets those above it take part in what it does, without knowing them."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

if TYPE_CHECKING:
    from .site import Site

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    """Declared in a feature's `hooks.py`, and called with `site.run`."""

    def calls(self, listener: Callable[Concatenate[Site, P], Awaitable[R]]) -> Hooked:
        """An item for `Feature.hooks`."""
        return Hooked(self, listener)


class Hooked(NamedTuple):
    hook: Hook[..., Any]
    listener: Callable[..., Awaitable[Any]]

"""The closed sets of messages: which reply each request gets, and what may come unasked."""

from collections.abc import Mapping
from types import ModuleType
from typing import Any, get_args

from . import replies, requests
from .common import Event, Message, Request


def _subclasses(base: type[Message], module: ModuleType) -> list[Any]:
    classes = (value for value in vars(module).values() if isinstance(value, type))
    return [kind for kind in classes if issubclass(kind, base) and kind is not base]


REPLY_TO: Mapping[type[Message], type[Message]] = {
    request: get_args(request.__orig_bases__[0])[0] for request in _subclasses(Request, requests)
}

EVENTS: tuple[type[Message], ...] = tuple(_subclasses(Event, replies))

SERVER_MESSAGES: tuple[type[Message], ...] = tuple(
    dict.fromkeys([*REPLY_TO.values(), *EVENTS, replies.Error])
)

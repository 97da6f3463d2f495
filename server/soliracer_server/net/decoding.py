"""From a frame to a typed request, or to an error that says what is wrong with it."""

import json
import re
from difflib import get_close_matches
from functools import reduce
from itertools import accumulate
from operator import or_

import msgspec

from soliracer_client.protocol.catalogue import REPLY_TO
from soliracer_client.protocol.common import Message

from ..core import limits
from ..core.refusal import Refusal

_decoder: msgspec.json.Decoder[Message] = msgspec.json.Decoder(reduce(or_, REPLY_TO))
_NULL = msgspec.Raw(b"null")
_TYPES = [str(request.__struct_config__.tag) for request in REPLY_TO]
# The closing quote is optional, or text full of opening ones would take quadratic time.
_STRINGS_AND_SCALARS = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[^][{}"]+', re.DOTALL)


def decode_request(frame: bytes) -> Message:
    """Raises a `Refusal` that bears the request's `id`, if that can be read."""
    if frame.count(b"[") + frame.count(b"{") > limits.NESTING and _depth(frame) > limits.NESTING:
        raise _for_frame(
            frame,
            Refusal(
                "bad_message",
                "nested_too_deep",
                "A message is nested at most {most} deep.",
                most=limits.NESTING,
            ),
        )
    try:
        return _decoder.decode(frame)
    except msgspec.ValidationError as error:
        fault = str(error)
        try:
            return _decoder.decode(_without_nulls(frame))
        except (msgspec.DecodeError, UnicodeDecodeError) as other:
            # The first error may blame a null, which is allowed.
            fault = str(other) if "got `null`" in fault and "missing" not in str(other) else fault
        raise _for_frame(
            frame,
            Refusal(
                "bad_message",
                "invalid_message",
                "This message is not valid: {fault}.",
                fault=fault[:200],
            ),
        ) from None
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise _for_frame(
            frame,
            Refusal(
                "bad_message",
                "invalid_json",
                "This frame is not valid JSON in well-formed Unicode.",
            ),
        ) from None


def _without_nulls(frame: bytes) -> bytes:
    """Many languages write null for a field that was left out. Only `best_days` means it."""
    fields = msgspec.json.decode(frame, type=dict[str, msgspec.Raw])
    return msgspec.json.encode(
        {name: raw for name, raw in fields.items() if raw != _NULL or name == "best_days"}
    )


def _depth(frame: bytes) -> int:
    brackets = _STRINGS_AND_SCALARS.sub(b"", frame)
    return max(accumulate(1 if byte in b"[{" else -1 for byte in brackets), default=0)


def _read_leniently(frame: bytes) -> dict[str, object]:
    """Unlike msgspec, json reads past a NaN or half an emoji, so that the sender gets a reply."""
    try:
        fields = json.loads(frame.decode(errors="replace"))
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _unknown_type(typed: str) -> Refusal:
    if nearest := get_close_matches(typed.lower(), _TYPES, n=1):
        return Refusal(
            "bad_message",
            "mistyped_request",
            "There is no request of type {typed!r}. Did you mean {nearest}?",
            typed=typed,
            nearest=nearest[0],
        )
    return Refusal(
        "bad_message", "no_such_request", "There is no request of type {typed!r}.", typed=typed
    )


def _for_frame(frame: bytes, refusal: Refusal) -> Refusal:
    fields = _read_leniently(frame)
    request_type, request_id = fields.get("type"), fields.get("id")
    if isinstance(request_type, str) and request_type not in _TYPES:
        refusal = _unknown_type(request_type[:40])
    if type(request_id) is int:
        refusal.error.id = request_id
    return refusal

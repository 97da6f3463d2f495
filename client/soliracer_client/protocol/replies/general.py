"""What any request may get."""

from typing import Any

from msgspec import UNSET, UnsetType

from ..common import ErrorCode, Message


class Error(Message, kw_only=True):
    """A refusal, which changed nothing. After `unavailable` the outcome may be unknown: resend."""

    code: ErrorCode
    reason: str
    """A stable name for the exact cause."""
    message: str
    details: dict[str, Any]
    """The values in the sentence of `message`."""
    retry_after_ms: int | UnsetType = UNSET


class Ok(Message, kw_only=True):
    """Done, with nothing to tell."""

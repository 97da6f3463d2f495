"""Saying no to a request."""

from msgspec import UNSET, UnsetType

from soliracer_client.protocol.common import ErrorCode
from soliracer_client.protocol.replies import Error

Detail = str | int | float | bool | list[str] | None


class Refusal(Exception):
    """The request cannot be met.

    `reason` names the exact cause, and never changes. `sentence` tells the user of it, and is a
    template for `details`. Both are literals, so that all can be collected and translated.
    """

    def __init__(
        self,
        code: ErrorCode,
        reason: str,
        sentence: str,
        /,
        *,
        retry_after_ms: int | UnsetType = UNSET,
        **details: Detail,
    ) -> None:
        words = {
            name: ", ".join(it) if isinstance(it, list) else it for name, it in details.items()
        }
        message = sentence.format_map(words)
        super().__init__(message)
        self.error = Error(
            code=code,
            reason=reason,
            message=message,
            details=details,
            retry_after_ms=retry_after_ms,
        )

"""Saying no to a request."""

from msgspec import UNSET, UnsetType

from soliracer_client.protocol.common import ErrorCode
from soliracer_client.protocol.replies import Error


class Refusal(Exception):
    """The request cannot be met. The message is a sentence for the user that names the cause."""

    def __init__(
        self, code: ErrorCode, message: str, *, retry_after_ms: int | UnsetType = UNSET
    ) -> None:
        super().__init__(message)
        self.error = Error(code=code, message=message, retry_after_ms=retry_after_ms)

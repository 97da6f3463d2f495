"""The one error that a connection raises."""

from .protocol.common import ErrorCode


class ClientError(Exception):
    """A request failed. `code` is the protocol's error code, and the text names the cause.

    A server that cannot be reached is `unavailable`, and an address that cannot be read is
    `bad_message`.
    """

    def __init__(self, code: ErrorCode, message: str, retry_after_ms: int | None = None) -> None:
        super().__init__(code, message, retry_after_ms)
        self.code = code
        self.message = message
        self.retry_after_ms = retry_after_ms

    def __str__(self) -> str:
        return self.message

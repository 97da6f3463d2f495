"""The one error that a connection raises, and words for the failures behind it."""

import os
import socket
import ssl
from typing import Any, Self

from msgspec import UNSET, UnsetType

from .protocol.common import ErrorCode
from .protocol.replies import Error


class ClientError(Exception):
    """A request failed. `code` is the protocol's error code, and the text names the cause.

    A server that cannot be reached is `unavailable`, and an address that cannot be read is
    `bad_message`. `reason` and `details` are the server's; the client's own errors repeat the code.
    """

    def __init__(self, code: ErrorCode, message: str, retry_after_ms: int | None = None) -> None:
        super().__init__(code, message, retry_after_ms)
        self.code = code
        self.message = message
        self.retry_after_ms = retry_after_ms
        self.reason: str = code
        self.details: dict[str, Any] = {}

    @classmethod
    def of(cls, refusal: Error) -> Self:
        error = cls(refusal.code, refusal.message, refusal.retry_after_ms or None)
        error.reason, error.details = refusal.reason, refusal.details
        return error

    def as_reply(self, request_id: int | UnsetType = UNSET) -> Error:
        return Error(
            id=request_id,
            code=self.code,
            message=self.message,
            reason=self.reason,
            details=self.details,
        )

    def __str__(self) -> str:
        return self.message


def cause_of(error: BaseException) -> str:
    """A failure to reach a server or a database, in a few words."""
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    if isinstance(error, ConnectionResetError):
        return "it hung up"
    if isinstance(error, socket.gaierror):
        return "no host has that name"
    if isinstance(error, OSError) and error.errno and not isinstance(error, ssl.SSLError):
        # Connecting also reads files, such as certificates.
        where = f" for {error.filename}" if error.filename else ""
        return os.strerror(error.errno).lower() + where
    # The first line only: the detail of a database error may quote a row, seed and all.
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__

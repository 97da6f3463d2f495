"""From an exception to the error that a client is told."""

import logging
import time

from soliracer_client.protocol.common import ErrorCode
from soliracer_client.protocol.replies import Error
from soliracer_engine import IllegalMove, RulesError

from ..db.database import Unavailable
from .refusal import Refusal
from .site import Site

log = logging.getLogger(__name__)

RETRY_AFTER_MS = 500
OUTAGE_LOG_INTERVAL_S = 5


def as_error(site: Site, failure: Exception) -> Error:
    if isinstance(failure, Refusal):
        error = failure.error
    elif isinstance(failure, RulesError):
        code: ErrorCode = "illegal_move" if isinstance(failure, IllegalMove) else "bad_message"
        reason, details = getattr(failure, "reason", code), getattr(failure, "details", {})
        error = Error(code=code, reason=reason, message=str(failure), details=details)
    elif isinstance(failure, Unavailable):
        if time.monotonic() - site.outage_logged_at > OUTAGE_LOG_INTERVAL_S:
            site.outage_logged_at = time.monotonic()
            log.warning("The database is unavailable: %s", failure)
        error = Refusal(
            "unavailable",
            "database_unavailable",
            "The server cannot use its database just now: send the request again.",
            retry_after_ms=RETRY_AFTER_MS,
        ).error
    else:
        site.metrics.faults.inc()
        log.error("A request failed", exc_info=failure)
        error = Refusal(
            "unavailable",
            "server_fault",
            "The server failed on this request, and has logged why.",
            retry_after_ms=10 * RETRY_AFTER_MS,
        ).error
    site.metrics.errors.labels(error.code).inc()
    return error

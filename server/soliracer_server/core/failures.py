"""From an exception to the error that a client is told."""

import logging
import time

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
        illegal = isinstance(failure, IllegalMove)
        error = Error(code="illegal_move" if illegal else "bad_message", message=str(failure))
    elif isinstance(failure, Unavailable):
        if time.monotonic() - site.outage_logged_at > OUTAGE_LOG_INTERVAL_S:
            site.outage_logged_at = time.monotonic()
            log.warning("The database is unavailable: %s", failure)
        message = "The server cannot use its database just now: send the request again."
        error = Error(code="unavailable", message=message, retry_after_ms=RETRY_AFTER_MS)
    else:
        site.metrics.faults.inc()
        log.error("A request failed", exc_info=failure)
        message = "The server failed on this request, and has logged why."
        error = Error(code="unavailable", message=message, retry_after_ms=10 * RETRY_AFTER_MS)
    site.metrics.errors.labels(error.code).inc()
    return error

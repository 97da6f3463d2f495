"""HTTP responses, all with the same protective headers."""

from http import HTTPStatus

import msgspec
from starlette.responses import Response

from soliracer_client.protocol.replies import Error

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_STATUS_OF_ERROR = {
    "not_found": HTTPStatus.NOT_FOUND,
    "not_allowed": HTTPStatus.FORBIDDEN,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}
JSON = "application/json"


def respond(body: bytes, content_type: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    headers = {
        "Content-Type": content_type,
        "Cache-Control": "no-cache",
        "Content-Security-Policy": POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(body, status, headers)


def respond_json(value: object, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return respond(msgspec.json.encode(value), JSON, status)


def respond_error(error: Error) -> Response:
    response = respond_json(error, _STATUS_OF_ERROR.get(error.code, HTTPStatus.BAD_REQUEST))
    if isinstance(error.retry_after_ms, int):
        response.headers["Retry-After"] = str(error.retry_after_ms // 1000 + 1)
    return response

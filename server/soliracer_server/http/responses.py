"""HTTP responses, all with the same protective headers."""

import asyncio
import gzip
from http import HTTPStatus

import msgspec
from websockets import Headers, Response

from soliracer_client.protocol.replies import Error

_POLICY = (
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
ZIPPED_FROM_BYTES = 16 * 1024


def respond(body: bytes, content_type: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    headers = Headers(
        {
            "Content-Type": content_type,
            "Content-Length": str(len(body)),
            "Connection": "close",
            "Cache-Control": "no-cache",
            "Content-Security-Policy": _POLICY,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
        }
    )
    return Response(status.value, status.phrase, headers, body)


def respond_json(value: object, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return respond(msgspec.json.encode(value), JSON, status)


def respond_error(error: Error) -> Response:
    response = respond_json(error, _STATUS_OF_ERROR.get(error.code, HTTPStatus.BAD_REQUEST))
    if isinstance(error.retry_after_ms, int):
        response.headers["Retry-After"] = str(error.retry_after_ms // 1000 + 1)
    return response


def accepts(headers: Headers, name: str, value: str) -> bool:
    return any(value in line for line in headers.get_all(name))


async def zipped_if_large(response: Response, request_headers: Headers) -> Response:
    """Sending copies the body on the event loop, so a small one also holds up moves less."""
    if len(response.body) >= ZIPPED_FROM_BYTES:
        response.headers["Vary"] = "Accept-Encoding"
        if accepts(request_headers, "Accept-Encoding", "gzip"):
            response.body = await asyncio.to_thread(gzip.compress, response.body, 1)
            del response.headers["Content-Length"]
            response.headers["Content-Length"] = str(len(response.body))
            response.headers["Content-Encoding"] = "gzip"
    return response

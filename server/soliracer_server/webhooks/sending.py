"""One try at one post. Neither an exception's text nor the receiver's is kept, since either may
repeat the address."""

import asyncio
from contextlib import aclosing, suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import NamedTuple

import httpx
import msgspec

from soliracer_client.protocol.replies import WebhookService
from soliracer_engine.errors import term

from . import limits

ANSWER_BYTES = 4096
_PASSING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
# To a chat service these mean that the webhook was deleted.
_UNKNOWN = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND)
# Slack names its errors in the body. After these, no later post will fare better.
_SLACK_FINAL = (
    b"action_prohibited channel_is_archived channel_not_found invalid_token no_active_hooks "
    b"no_service no_service_id no_team posting_to_general_channel_denied team_disabled"
).split()


class Outcome(NamedTuple):
    failure: str | None = None
    """A sentence for the organiser."""
    may_pass: bool = False
    rest_s: float = 0
    """How long the receiver asked to be left alone."""
    is_gone: bool = False


class _RateLimit(msgspec.Struct):
    retry_after: float


def new_transport() -> httpx.AsyncHTTPTransport:
    """Unlike a client, a bare transport logs no address, follows no redirect, keeps no cookie and
    takes no proxy from the environment."""
    return httpx.AsyncHTTPTransport(limits=httpx.Limits(max_keepalive_connections=0))


async def send(
    transport: httpx.AsyncHTTPTransport, request: httpx.Request, service: WebhookService, now: int
) -> Outcome:
    try:
        async with (
            asyncio.timeout(limits.WEBHOOK_ANSWER_S),
            aclosing(await transport.handle_async_request(request)) as response,
        ):
            return await _judge(response, service, now)
    except TimeoutError:
        return Outcome(f"The receiver gave no answer in {limits.WEBHOOK_ANSWER_S} s.", True)
    except httpx.ConnectError:
        return Outcome(term("The receiver could not be reached, or its certificate is bad."), True)
    except (httpx.TransportError, OSError):
        return Outcome(term("The connection to the receiver broke."), True)


async def _judge(response: httpx.Response, service: WebhookService, now: int) -> Outcome:
    if response.is_success:
        return Outcome()
    status = response.status_code
    answer = f"The receiver answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
    if status in _PASSING or response.is_server_error:
        return Outcome(f"{answer}.", True, await _rest_asked_s(response, now))
    if service == "slack" and (error := (await _start_of(response)).strip()) in _SLACK_FINAL:
        return Outcome(f"{answer} ({error.decode()}): it takes no more posts.", is_gone=True)
    if status == HTTPStatus.FORBIDDEN and service != "json":
        return Outcome(f"{answer}: it takes no more posts.", is_gone=True)
    if status == HTTPStatus.GONE or (status in _UNKNOWN and service != "json"):
        return Outcome(f"{answer}: it does not know this address.", is_gone=True)
    if httpx.codes.is_redirect(status):
        return Outcome(f"{answer}, and no redirect is followed.")
    return Outcome(f"{answer}.")


async def _start_of(response: httpx.Response) -> bytes:
    body = b""
    async for chunk in response.aiter_raw():
        if len(body := body + chunk) > ANSWER_BYTES:
            break
    return body


async def _rest_asked_s(response: httpx.Response, now: int) -> float:
    """`Retry-After` has seconds or a date. Discord's body has the seconds more exactly."""
    header, asked = response.headers.get("Retry-After", ""), 0.0
    with suppress(ValueError):
        asked = float(header)
    with suppress(ValueError, OverflowError):
        asked = parsedate_to_datetime(header).timestamp() - now / 1000
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        with suppress(msgspec.DecodeError, RecursionError):
            asked = msgspec.json.decode(await _start_of(response), type=_RateLimit).retry_after
    return min(max(0.0, asked), limits.WEBHOOK_POST_HOURS * 3600)

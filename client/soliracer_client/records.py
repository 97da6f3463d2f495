"""Fetching a finished race's record, which comes over HTTP."""

import asyncio
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlencode
from urllib.request import ProxyHandler, build_opener

import msgspec

from soliracer_engine import Record

from .address import Address
from .errors import ClientError, cause_of
from .protocol.common import ErrorCode

TIMEOUT_S = 30

_CODES: dict[int, ErrorCode] = {400: "bad_message", 404: "not_found", 429: "rate_limited"}


class _Refusal(msgspec.Struct):
    message: str


async def fetch_record(address: Address, race: str, link: str | None) -> Record:
    """The whole record, with its pages joined. Raises `ClientError`."""
    url = f"{address.url}/api/races/{quote(race.strip(), safe='')}/record"

    async def fetch(page: int | None) -> Record:
        query = urlencode(
            {name: value for name, value in (("page", page), ("link", link)) if value}
        )
        return await asyncio.to_thread(_get, address, f"{url}?{query}" if query else url)

    record = await fetch(None)
    while record.next_page is not None:
        page = await fetch(record.next_page)
        record.players += page.players
        record.next_page = page.next_page
    record.offset = None
    return record


def _get(address: Address, url: str) -> Record:
    opener = build_opener(ProxyHandler({} if address.is_loopback else None))
    try:
        with opener.open(url, timeout=TIMEOUT_S) as response:
            return msgspec.json.decode(response.read(), type=Record)
    except HTTPError as error:
        with error:
            code = _CODES.get(error.code, "not_allowed" if error.code < 500 else "unavailable")
            raise ClientError(code, _explanation(error)) from None
    except (OSError, HTTPException, msgspec.DecodeError) as error:
        reason = error.reason if isinstance(error, URLError) else error
        cause = cause_of(reason) if isinstance(reason, Exception) else reason
        raise ClientError(
            "unavailable", f"Cannot fetch the record from {address.url}: {cause}."
        ) from None


def _explanation(error: HTTPError) -> str:
    try:
        return msgspec.json.decode(error.read(), type=_Refusal).message
    except (OSError, HTTPException, ValueError):
        return f"The server refused the record with HTTP {error.code}."

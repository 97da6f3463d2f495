"""The tags from which a chat app unfolds a link. Its crawler runs no script."""

import asyncio
import html
import re
from hashlib import sha256
from typing import NamedTuple

from starlette.responses import Response

from ..core import limits
from ..core.failures import as_error
from ..core.hooks import Hook
from ..core.refusal import Refusal
from ..core.site import Site

# The page is served all the same, and deals with an outage itself.
PATIENCE_S = 1.0

_TAG = re.compile(r'(?<=<meta property="og:)(title|description)" content="[^"]*')


class Preview(NamedTuple):
    title: str
    description: str


preview_of = Hook[[str, str, str], Preview | None]()
"""The address that asks, and the first two parts of the page's path."""


async def add_preview(site: Site, address: str, path: str, page: Response) -> None:
    if preview := await _find_preview(site, address, path):
        page.body = _with_preview(bytes(page.body), preview)
        page.headers["Content-Length"] = str(len(page.body))
        page.headers["ETag"] = f'"{sha256(page.body).hexdigest()[:24]}"'


async def _find_preview(site: Site, address: str, path: str) -> Preview | None:
    screen, subject, *_ = *path.split("/"), ""
    if not subject:
        return None
    try:
        site.throttle(limits.API_GETS_PER_ADDRESS, "previews from your address").take(address)
        async with asyncio.timeout(PATIENCE_S):
            return next(filter(None, await site.run(preview_of, address, screen, subject)), None)
    except (Refusal, TimeoutError):
        return None
    except Exception as failure:
        as_error(site, failure)
        return None


def _with_preview(page: bytes, preview: Preview) -> bytes:
    def filled(tag: re.Match[str]) -> str:
        return f'{tag[1]}" content="{html.escape(getattr(preview, tag[1]))}'

    return _TAG.sub(filled, page.decode()).encode()

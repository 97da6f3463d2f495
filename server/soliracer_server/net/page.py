"""The page's files. Only those found in its folder are served, so no path can lead out of it.

The page asks for one script and one style sheet, which `npm run build` has made, by addresses that
name their version: a browser then never asks again.
"""

import json
import re
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path, PurePosixPath

from starlette.requests import Request
from starlette.responses import Response

from ..core.refusal import Refusal
from .responses import respond

_FOLDER = Path(__file__).parents[1] / "web"
_INDEX = "index.html"
_STATIC = re.compile(r"/static/(?:(?P<version>[0-9a-f]{12})/)?(?P<name>.+)")
_FOR_GOOD = "public, max-age=31536000, immutable"
# Not from mimetypes, which on Windows can say that JavaScript is plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


@cache
def _page() -> tuple[str, dict[str, bytes]]:
    """The version, and each file by its name."""
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder, pattern in ((_FOLDER, "*"), (_FOLDER / "built", "**/*"))
        for path in sorted(folder.glob(pattern))
        if path.suffix in _TYPES
    }
    version = sha256(repr(files).encode()).hexdigest()[:12]
    files[_INDEX] = files[_INDEX].replace(b'"/static/', f'"/static/{version}/'.encode())
    return version, files


@cache
def _screens() -> set[str]:
    """The first part of each of the page's addresses."""
    return set(json.loads((_FOLDER / "screens.json").read_bytes()))


def respond_file(name: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    version, files = _page()
    response = respond(files[name], _TYPES[PurePosixPath(name).suffix], status)
    response.headers["ETag"] = f'"{version}"'
    return response


async def page_file(request: Request) -> Response:
    version, files = _page()
    path = request.path_params["path"]
    if path.partition("/")[0] in _screens():
        return respond_file(_INDEX)
    if (static := _STATIC.fullmatch(f"/{path}")) and static["name"] in files:
        response = respond_file(static["name"])
        # While a cluster upgrades, a page may ask for another version: that answer must not last.
        if static["version"] == version:
            response.headers["Cache-Control"] = _FOR_GOOD
        return response
    if "text/html" in request.headers.get("Accept", ""):
        # A person has mistyped an address, and the page offers the way on.
        return respond_file(_INDEX, HTTPStatus.NOT_FOUND)
    raise Refusal("not_found", "no_such_page", "There is nothing at this address.")

"""The page's files. Only those found in its folder are served, so no path can lead out of it."""

import gzip
import re
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path

from websockets import Headers, Response

from .responses import respond

_FOLDER = Path(__file__).parents[1] / "web"
_SCREENS = re.compile(r"/|/(?:r|l)/[^.]*|/(?:me|rules|leagues|history)(?:/[^.]*)?")
# Not from mimetypes, which on Windows can say that JavaScript is plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


@cache
def _files() -> dict[str, Path]:
    found = (path for path in _FOLDER.rglob("*") if path.suffix in _TYPES)
    return {f"/static/{path.relative_to(_FOLDER).as_posix()}": path for path in found}


@cache
def _load(path: Path) -> tuple[bytes, bytes, str]:
    body = path.read_bytes()
    return body, gzip.compress(body), f'W/"{sha256(body).hexdigest()[:20]}"'


def page_file(url_path: str, headers: Headers) -> Response | None:
    path = _files().get("/static/index.html" if _SCREENS.fullmatch(url_path) else url_path)
    if path is None:
        return None
    body, zipped, etag = _load(path)
    if etag in headers.get_all("If-None-Match"):
        response = respond(b"", _TYPES[path.suffix], HTTPStatus.NOT_MODIFIED)
        del response.headers["Content-Length"]
    elif any("gzip" in line for line in headers.get_all("Accept-Encoding")):
        response = respond(zipped, _TYPES[path.suffix])
        response.headers["Content-Encoding"] = "gzip"
    else:
        response = respond(body, _TYPES[path.suffix])
    response.headers.update({"ETag": etag, "Vary": "Accept-Encoding"})
    return response

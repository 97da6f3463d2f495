"""The page's files. Only those found in its folder are served, so no path can lead out of it.

Each request costs a new connection, so the page asks for all its files at once, and by addresses
that name their version: a browser then never asks again.
"""

import gzip
import re
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path, PurePosixPath

from websockets import Headers, Response

from .responses import accepts, respond

_FOLDER = Path(__file__).parents[1] / "web"
_INDEX = "index.html"
_ALL_STYLES = "css/all.css"
_SCREENS = re.compile(r"/|/(?:r|l)/.*|/(?:me|rules|leagues|history)/?")
_STATIC = re.compile(r"/static/(?:(?P<version>[0-9a-f]{12})/)?(?P<name>.+)")
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="/static/([^"]+)">\s*')
_FOR_GOOD = "public, max-age=31536000, immutable"
# Not from mimetypes, which on Windows can say that JavaScript is plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}


@cache
def _page() -> tuple[str, dict[str, bytes]]:
    """The version, and each file by its name."""
    found = (path for path in sorted(_FOLDER.rglob("*")) if path.suffix in _TYPES)
    files = {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in found}
    version = sha256(repr(files).encode()).hexdigest()[:12]
    html = files[_INDEX].decode()
    files[_ALL_STYLES] = b"".join(files[name] for name in _STYLESHEET.findall(html))
    modules = (name for name in files if name.endswith(".js"))
    links = [
        f'<link rel="stylesheet" href="/static/{_ALL_STYLES}">\n',
        *(f'<link rel="modulepreload" href="/static/{name}">\n' for name in modules),
    ]
    html = _STYLESHEET.sub("", html).replace("<script", "".join(links) + "<script", 1)
    files[_INDEX] = html.replace('"/static/', f'"/static/{version}/').encode()
    return version, files


@cache
def _zipped(body: bytes) -> bytes:
    return gzip.compress(body)


def _respond_file(name: str, headers: Headers, status: HTTPStatus = HTTPStatus.OK) -> Response:
    version, files = _page()
    content_type, etag = _TYPES[PurePosixPath(name).suffix], f'W/"{version}"'
    if status is HTTPStatus.OK and etag in headers.get_all("If-None-Match"):
        response = respond(b"", content_type, HTTPStatus.NOT_MODIFIED)
        del response.headers["Content-Length"]
    elif accepts(headers, "Accept-Encoding", "gzip"):
        response = respond(_zipped(files[name]), content_type, status)
        response.headers["Content-Encoding"] = "gzip"
    else:
        response = respond(files[name], content_type, status)
    response.headers.update({"ETag": etag, "Vary": "Accept-Encoding"})
    return response


def page_file(url_path: str, headers: Headers) -> Response | None:
    version, files = _page()
    if _SCREENS.fullmatch(url_path):
        return _respond_file(_INDEX, headers)
    if (static := _STATIC.fullmatch(url_path)) and static["name"] in files:
        response = _respond_file(static["name"], headers)
        # While a cluster upgrades, a page may ask for another version: that answer must not last.
        if static["version"] == version:
            del response.headers["Cache-Control"]
            response.headers["Cache-Control"] = _FOR_GOOD
        return response
    if accepts(headers, "Accept", "text/html"):
        # A person has mistyped an address, and the page offers the way on.
        return _respond_file(_INDEX, headers, HTTPStatus.NOT_FOUND)
    return None

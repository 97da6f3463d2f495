"""The page's files. Only those found in its folder are served, so no path can lead out of it.

The page asks for one script and one style sheet, which `npm run build` has made, by addresses that
name their version: a browser then never asks again.
"""

import html
import json
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from string import Template

from starlette.requests import Request
from starlette.responses import Response

from ..core.refusal import Refusal
from ..core.site import Site
from .responses import POLICY, respond

_FOLDER = Path(__file__).parents[1] / "web"
_INDEX = "index.html"
_STATIC = re.compile(r"static/(?:(?P<version>[0-9a-f]{12})/)?(?P<name>.+)")
_FOR_GOOD = "public, max-age=31536000, immutable"
# A service worker governs only what lies beside it, and these addresses must outlast a version.
_AT_THE_ROOT = {
    "worker.js": "js/installing/worker.js",
    "manifest.json": "manifest.json",
    "version": "version.txt",
}
# Not from mimetypes, which on Windows can say that JavaScript is plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


@cache
def _read_files() -> tuple[str, dict[str, bytes]]:
    """Their digest, and each by its name."""
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder, pattern in ((_FOLDER, "*"), (_FOLDER, "icons/*"), (_FOLDER / "built", "**/*"))
        for path in sorted(folder.glob(pattern))
        if path.suffix in _TYPES
    }
    digest = sha256()
    for name, content in files.items():
        digest.update(name.encode() + content)
    return digest.hexdigest(), files


class Page:
    def __init__(self, site: Site) -> None:
        root, name = site.settings.root, site.settings.site_name
        digest, files = _read_files()
        self.version = sha256(f"{digest} {root} {name}".encode()).hexdigest()[:12]
        self.screens = set(json.loads(files["screens.json"]))
        """The first part of each of the page's addresses."""

        early = f"(()=>{{{files['js/installing/early.js'].decode().strip()}}})()"
        allowed = f"script-src 'sha256-{b64encode(sha256(early.encode()).digest()).decode()}'"
        self._policy = POLICY.replace("script-src", allowed)
        values = {"root": root, "version": self.version, "static": f"{root}/static/{self.version}"}
        self._files = files | {"version.txt": self.version.encode()}
        for file, written_name in (
            (_INDEX, html.escape(name)),
            ("overlay.html", html.escape(name)),
            ("manifest.json", json.dumps(name)[1:-1]),
        ):
            template = Template(files[file].decode())
            self._files[file] = template.substitute(values, name=written_name, early=early).encode()

    def respond(self, name: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
        response = respond(self._files[name], _TYPES[PurePosixPath(name).suffix], status)
        response.headers["ETag"] = f'"{self.version}"'
        if name == _INDEX:
            response.headers["Content-Security-Policy"] = self._policy
        return response

    def answer(self, request: Request) -> Response:
        path = request.path_params["path"]
        if path.partition("/")[0] in self.screens:
            return self.respond(_INDEX)
        if path in _AT_THE_ROOT:
            return self.respond(_AT_THE_ROOT[path])
        if (static := _STATIC.fullmatch(path)) and static["name"] in self._files:
            response = self.respond(static["name"])
            # While a cluster upgrades, a page may ask for another version: that must not last.
            if static["version"] == self.version:
                response.headers["Cache-Control"] = _FOR_GOOD
            return response
        if "text/html" in request.headers.get("Accept", ""):
            # A person has mistyped an address, and the page offers the way on.
            return self.respond(_INDEX, HTTPStatus.NOT_FOUND)
        raise Refusal("not_found", "no_such_page", "There is nothing at this address.")

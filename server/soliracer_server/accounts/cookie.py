"""A copy of a browser's token in a cookie, which outlasts Safari's clearing of localStorage.

Only these routes read it, and they answer only the site's own page. A WebSocket never does, so
an origin that the operator allows gains nothing by it. It is good for as long as its token is.
"""

from starlette.responses import Response

from ..core import codes
from ..core.refusal import Refusal
from ..net.calls import Call
from ..net.responses import respond_json
from ..players import tokens
from . import limits

ROUTE = "/api/identity"


class _Cookie:
    def __init__(self, call: Call) -> None:
        origin = call.headers["Origin"].lower()
        base = call.site.settings.root
        self.secure = origin.startswith("https:")
        # A neighbouring subdomain cannot plant a `__Host-` cookie, but its path must be the root.
        prefix = "" if not self.secure else "__Secure-" if base else "__Host-"
        self.path = "/" if prefix == "__Host-" else base + ROUTE
        # The ports of a host share their cookies.
        self.name = f"{prefix}soliracer-{codes.id_from(origin)}"

    def answer(self, token: str | None) -> Response:
        """No token deletes it."""
        response = respond_json({"token": token})
        response.headers["Cache-Control"] = "no-store"
        response.set_cookie(
            self.name,
            token or "",
            max_age=limits.COOKIE_DAYS * 24 * 3600 if token else 0,
            path=self.path,
            secure=self.secure,
            httponly=True,
            samesite="strict",
        )
        return response


async def keep(call: Call) -> Response:
    token = call.headers.get("Authorization", "").removeprefix("Bearer ")
    if await tokens.holder(call.site.db, token) is None:
        raise Refusal("bad_token", "token_not_kept", "Only a token that works can be kept.")
    return _Cookie(call).answer(token)


async def recall(call: Call) -> Response:
    cookie = _Cookie(call)
    token = call.cookies.get(cookie.name)
    # Of two, one was planted by a neighbour, and nothing says which.
    if token is None or call.headers["Cookie"].count(f"{cookie.name}=") > 1:
        return respond_json({"token": None})
    return cookie.answer(token if await tokens.holder(call.site.db, token) else None)


async def forget(call: Call) -> Response:
    return _Cookie(call).answer(None)


POSTS = {f"{ROUTE}/{route.__name__}": route for route in (keep, recall, forget)}

"""The HTTP application: the features' routes, the page, health and metrics."""

from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus

import prometheus_client
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route as PathRoute
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from ..core import limits
from ..core.failures import as_error
from ..core.fair_queue import FairQueue
from ..core.features import Route
from ..core.peer import Visitor
from ..core.refusal import Refusal
from ..core.site import Site
from .addresses import is_forwarded, is_own_origin, within_root
from .admission import Admission
from .budgets import Budgets
from .calls import Call
from .health import Health
from .page import Page
from .previews import add_preview
from .responses import respond, respond_error, respond_json

BULK_ROUTES_AT_ONCE = 2
ZIP_LEVEL = 3
ZIPPED_IN_A_THREAD_BYTES = 32 * 1024
RESULTS = ("/api/races/", "/api/leagues/", "/api/cups/")

Endpoint = Callable[[Request], Awaitable[Response]]

_is_not_modified = StaticFiles().is_not_modified


def http_application(site: Site) -> Starlette:
    health, queue = Health(site), FairQueue(BULK_ROUTES_AT_ONCE)

    async def healthz(request: Request) -> Response:
        if problem := await health.problem():
            unhealthy = {"status": "unavailable", "message": problem}
            return respond_json(unhealthy, HTTPStatus.SERVICE_UNAVAILABLE)
        return respond_json({"status": "ok"})

    async def metrics(request: Request) -> Response:
        if is_forwarded(request.headers):
            raise Refusal(
                "not_allowed", "metrics_private", "The metrics are not served through a proxy."
            )
        text = prometheus_client.generate_latest(site.metrics.registry)
        return respond(text, "text/plain; version=0.0.4; charset=utf-8")

    endpoints: dict[str, Endpoint] = {
        "/healthz": healthz,
        "/metrics": metrics,
        "/ws": _not_upgraded,
    }
    for feature in site.features:
        for routes, turn in ((feature.routes, None), (feature.bulk_routes, queue)):
            endpoints |= {path: partial(_get, site, route, turn) for path, route in routes.items()}
    endpoints["/{path:path}"] = partial(_page, site)
    zipping = Middleware(
        GZipMiddleware, compresslevel=ZIP_LEVEL, thread_minimum_size=ZIPPED_IN_A_THREAD_BYTES
    )
    posts = [
        PathRoute(path, partial(_answer, site, partial(_post, site, route)), methods=["POST"])
        for feature in site.features
        for path, route in feature.posts.items()
    ]
    gets = [PathRoute(path, partial(_answer, site, each)) for path, each in endpoints.items()]
    return Starlette(
        routes=[*posts, *gets],
        middleware=[Middleware(_without_root, site), zipping],
        exception_handlers={HTTPStatus.METHOD_NOT_ALLOWED: _not_a_get},
    )


def _without_root(app: ASGIApp, site: Site) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        scope["path"] = within_root(scope["path"], Headers(scope=scope), site.settings)
        await app(scope, receive, send)

    return answer if site.settings.root else app


async def _answer(site: Site, endpoint: Endpoint, request: Request) -> Response:
    try:
        response = await endpoint(request)
    except Exception as failure:
        error = as_error(site, failure)
        await site.get(Budgets).pace_refusal(_address(site, request))
        return respond_error(error)
    has_validator = response.status_code == HTTPStatus.OK and "ETag" in response.headers
    if has_validator and _is_not_modified(response.headers, request.headers):
        return NotModifiedResponse(response.headers)
    return response


def _host(request: Request) -> str:
    return request.client.host if request.client else ""


def _address(site: Site, request: Request) -> str:
    return site.get(Admission).address(_host(request), request.headers.getlist("X-Forwarded-For"))


async def _page(site: Site, request: Request) -> Response:
    response = site.get(Page).answer(request)
    if response.status_code == HTTPStatus.OK and "text/html" in response.headers["Content-Type"]:
        await add_preview(site, _address(site, request), request.path_params["path"], response)
    return response


def _call(site: Site, request: Request) -> Call:
    address = _address(site, request)
    site.throttle(limits.API_GETS_PER_ADDRESS, "requests from your address").take(address)
    query = {name: value for name, value in request.query_params.items() if value}
    public_url = site.get(Admission).public_url(_host(request), request.headers)
    return Call(site, Visitor(address, link=query.get("link")), query, public_url)


async def _post(site: Site, route: Route, request: Request) -> Response:
    call = _call(site, request)
    if not is_own_origin(request.headers, site.settings):
        raise Refusal("not_allowed", "not_own_page", "Only this site's own page may post here.")
    call = call._replace(headers=request.headers, cookies=request.cookies)
    return await route(call, **request.path_params)


async def _get(site: Site, route: Route, queue: FairQueue | None, request: Request) -> Response:
    call = _call(site, request)
    address = call.who.address

    async def answer() -> Response:
        if await request.is_disconnected():
            return Response()
        return await route(call, **request.path_params)

    if queue is None:
        response = await answer()
    else:
        response = await site.get(Budgets).run_route(address, queue, answer)
    # A GET has no player, so what it gets without a link is public.
    if call.who.link is None and request.url.path.startswith(RESULTS):
        response.headers["Access-Control-Allow-Origin"] = "*"
    return response


async def _not_upgraded(request: Request) -> Response:
    response = respond(b"This is a WebSocket.\n", "text/plain", HTTPStatus.UPGRADE_REQUIRED)
    response.headers["Upgrade"] = "websocket"
    return response


async def _not_a_get(request: Request, error: Exception) -> Response:
    response = respond(b"Only GET is served.\n", "text/plain", HTTPStatus.METHOD_NOT_ALLOWED)
    response.headers["Allow"] = "GET, HEAD"
    return response

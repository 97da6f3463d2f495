"""The HTTP application: the features' routes, the page, health and metrics."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from http import HTTPStatus

import prometheus_client
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route as PathRoute
from starlette.staticfiles import NotModifiedResponse, StaticFiles

from ..core import limits
from ..core.failures import as_error
from ..core.features import Route
from ..core.peer import Visitor
from ..core.site import Site
from .admission import Admission
from .calls import Call
from .health import Health
from .page import page_file
from .previews import add_preview
from .responses import respond, respond_error, respond_json

BULK_ROUTES_AT_ONCE = 2
ZIP_LEVEL = 3
ZIPPED_IN_A_THREAD_BYTES = 32 * 1024
RESULTS = ("/api/races/", "/api/leagues/", "/api/cups/")

Endpoint = Callable[[Request], Awaitable[Response]]

_is_not_modified = StaticFiles().is_not_modified


def http_application(site: Site) -> Starlette:
    health, queue = Health(site), asyncio.Semaphore(BULK_ROUTES_AT_ONCE)

    async def healthz(request: Request) -> Response:
        if problem := await health.problem():
            unhealthy = {"status": "unavailable", "message": problem}
            return respond_json(unhealthy, HTTPStatus.SERVICE_UNAVAILABLE)
        return respond_json({"status": "ok"})

    async def metrics(request: Request) -> Response:
        text = prometheus_client.generate_latest(site.metrics.registry)
        return respond(text, "text/plain; version=0.0.4; charset=utf-8")

    endpoints: dict[str, Endpoint] = {
        "/healthz": healthz,
        "/metrics": metrics,
        "/ws": _not_upgraded,
    }
    for feature in site.features:
        for routes, turn in ((feature.routes, nullcontext()), (feature.bulk_routes, queue)):
            endpoints |= {path: partial(_call, site, route, turn) for path, route in routes.items()}
    endpoints["/{path:path}"] = partial(_page, site)
    zipping = Middleware(
        GZipMiddleware, compresslevel=ZIP_LEVEL, thread_minimum_size=ZIPPED_IN_A_THREAD_BYTES
    )
    return Starlette(
        routes=[PathRoute(path, partial(_answer, site, each)) for path, each in endpoints.items()],
        middleware=[zipping],
        exception_handlers={HTTPStatus.METHOD_NOT_ALLOWED: _not_a_get},
    )


async def _answer(site: Site, endpoint: Endpoint, request: Request) -> Response:
    try:
        response = await endpoint(request)
    except Exception as failure:
        return respond_error(as_error(site, failure))
    has_validator = response.status_code == HTTPStatus.OK and "ETag" in response.headers
    if has_validator and _is_not_modified(response.headers, request.headers):
        return NotModifiedResponse(response.headers)
    return response


def _address(site: Site, request: Request) -> str:
    host = request.client.host if request.client else ""
    return site.get(Admission).address(host, request.headers.getlist("X-Forwarded-For"))


async def _page(site: Site, request: Request) -> Response:
    response = await page_file(request)
    if response.status_code == HTTPStatus.OK and "text/html" in response.headers["Content-Type"]:
        await add_preview(site, _address(site, request), request.path_params["path"], response)
    return response


async def _call(
    site: Site, route: Route, turn: AbstractAsyncContextManager[None], request: Request
) -> Response:
    address = _address(site, request)
    site.throttle(limits.API_GETS_PER_ADDRESS, "requests from your address").take(address)
    query = {name: value for name, value in request.query_params.items() if value}
    call = Call(site, Visitor(address, link=query.get("link")), query)
    async with turn:
        if await request.is_disconnected():
            return Response()
        response = await route(call, **request.path_params)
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

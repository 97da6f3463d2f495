"""Every connection's first request: a GET to answer, or a WebSocket to admit."""

import logging
import re
from collections import Counter
from http import HTTPStatus
from urllib.parse import parse_qsl, unquote

import prometheus_client
from websockets import Request, Response
from websockets.asyncio.server import ServerConnection

from .. import limits
from ..actions.access import Visitor
from ..failures import as_error
from ..live.peer import Peer
from ..refusal import Refusal
from ..session import Session
from ..site import Site
from .addresses import client_address, is_allowed_origin, is_unlisted_proxy
from .api import ROUTES, Call
from .health import Health
from .page import page_file
from .responses import respond, respond_error, respond_json, zipped_if_large

log = logging.getLogger(__name__)


class FrontDoor:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._health = Health(site)
        self._connections: Counter[str] = Counter()
        self._watch_for_proxy = site.settings.rate_limits

    async def process_request(self, socket: ServerConnection, request: Request) -> Response | None:
        """None lets the WebSocket handshake go on."""
        path, _, query = request.path.partition("?")
        address = self._address(socket)
        try:
            if path == "/ws":
                self._admit(request, address)
                return None
            response = await self._get(request, unquote(path), dict(parse_qsl(query)), address)
        except Exception as failure:
            response = respond_error(as_error(self._site, failure))
        if request.method == "HEAD":
            response.body = b""
        return response

    async def serve_socket(self, socket: ServerConnection) -> None:
        address = self._address(socket)
        self._connections[address] += 1
        try:
            await Session(self._site, Peer(socket, address, self._site.metrics)).run()
        finally:
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]

    def _address(self, socket: ServerConnection) -> str:
        assert socket.request is not None
        peer = socket.remote_address[0] if socket.remote_address else ""
        headers, proxies = socket.request.headers, self._site.settings.trusted_proxies
        if self._watch_for_proxy and is_unlisted_proxy(peer, headers, proxies):
            self._watch_for_proxy = False
            log.warning(
                "%s forwards requests but is not in --trusted-proxies, so all players behind it "
                "share the limits of one address",
                peer,
            )
        return client_address(peer, headers, proxies)

    def _admit(self, request: Request, address: str) -> None:
        site, settings = self._site, self._site.settings
        if not is_allowed_origin(request.headers, settings):
            raise Refusal("not_allowed", "Pages from that origin may not connect to this server.")
        # These are 503s, which clients retry; they give up on a 429.
        if site.draining:
            reason = "The server is shutting down."
        elif len(site.peers) >= settings.max_connections:
            reason = "The server has as many connections as it can take."
        elif settings.rate_limits and self._connections[address] >= limits.CONNECTIONS_PER_ADDRESS:
            reason = "Your address has as many connections as it may have."
        else:
            return
        raise Refusal("unavailable", reason, retry_after_ms=2000)

    async def _get(
        self, request: Request, path: str, query: dict[str, str], address: str
    ) -> Response:
        site = self._site
        if request.method not in ("GET", "HEAD"):
            response = respond(
                b"Only GET is served.\n", "text/plain", HTTPStatus.METHOD_NOT_ALLOWED
            )
            response.headers["Allow"] = "GET, HEAD"
            return response
        if path == "/healthz":
            if problem := await self._health.problem():
                unhealthy = {"status": "unavailable", "message": problem}
                return respond_json(unhealthy, HTTPStatus.SERVICE_UNAVAILABLE)
            return respond_json({"status": "ok"})
        if path == "/metrics":
            text = prometheus_client.generate_latest(site.metrics.registry)
            return respond(text, "text/plain; version=0.0.4; charset=utf-8")
        for pattern, route in ROUTES.items():
            if found := re.fullmatch(pattern, path):
                site.api_gets.take(address)
                who = Visitor(address, link=query.get("link"))
                response = await route(Call(site, who, query), *found.groups())
                return await zipped_if_large(response, request.headers)
        if file := page_file(path, request.headers):
            return file
        raise Refusal("not_found", "There is nothing at this address.")

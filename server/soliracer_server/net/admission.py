"""Which WebSockets are let in, and the sessions of those that were."""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from email.utils import formatdate
from http import HTTPStatus

from starlette import datastructures
from websockets import CloseCode, Headers, Request, Response

from ..core import limits
from ..core.failures import as_error
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from .addresses import (
    client_address,
    forwarded_url,
    is_allowed_origin,
    is_unlisted_proxy,
    within_root,
)
from .responses import respond_error
from .session import Session
from .websocket import Socket

log = logging.getLogger(__name__)

USER_AGENT_LENGTH = 400
RETRY_AFTER_MS = 2000


class Admission:
    def __init__(self, site: Site) -> None:
        self.sessions: dict[Session, asyncio.Task[None]] = {}
        self._site = site
        self._connections: Counter[str] = Counter()
        self._watch_for_proxy = site.settings.rate_limits

    def admit(self, socket: Socket, request: Request) -> Response | None:
        """Start the socket's session, or return the refusal."""
        host = (socket.transport.get_extra_info("peername") or [""])[0]
        lines = request.headers.raw_items()
        sent = datastructures.Headers(
            raw=[(name.lower().encode(), text.encode(errors="replace")) for name, text in lines]
        )
        address = self.address(host, sent.getlist("X-Forwarded-For"))
        try:
            self._check(request.path, sent, address)
        except Exception as failure:
            refusal = respond_error(as_error(self._site, failure))
            status = HTTPStatus(refusal.status_code)
            headers = Headers(
                {**refusal.headers, "Connection": "close", "Date": formatdate(usegmt=True)}
            )
            return Response(status, status.phrase, headers, bytes(refusal.body))
        user_agent = sent.get("User-Agent", "")[:USER_AGENT_LENGTH]
        peer = Peer(socket, address, user_agent, self.public_url(host, sent))
        session = Session(self._site, socket, peer)
        self._connections[address] += 1
        self._site.peers.add(session.peer)
        self.sessions[session] = asyncio.create_task(self._serve(session))
        return None

    def address(self, host: str, forwarded_for: Sequence[str]) -> str:
        proxies = self._site.settings.trusted_proxies
        if self._watch_for_proxy and forwarded_for and is_unlisted_proxy(host, proxies):
            self._watch_for_proxy = False
            log.warning(
                "%s forwards requests but is not in --trusted-proxies, so all players behind it "
                "share the limits of one address",
                host,
            )
        return client_address(host, forwarded_for, proxies)

    def public_url(self, host: str, headers: datastructures.Headers) -> str | None:
        settings = self._site.settings
        return (
            settings.public_url or forwarded_url(host, headers, settings) or self._site.public_url
        )

    async def _serve(self, session: Session) -> None:
        address = session.peer.address
        try:
            await session.run()
        except Exception:
            self._site.metrics.faults.inc()
            log.exception("A connection failed")
            session.socket.close(CloseCode.INTERNAL_ERROR, "The server failed, and has logged why.")
        finally:
            del self.sessions[session]
            self._site.peers.discard(session.peer)
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]

    def _check(self, path: str, headers: datastructures.Headers, address: str) -> None:
        site, settings = self._site, self._site.settings
        if within_root(path.partition("?")[0], headers, settings) != "/ws":
            raise Refusal("not_found", "no_such_socket", "The WebSocket is at /ws.")
        if not is_allowed_origin(headers, settings):
            raise Refusal(
                "not_allowed",
                "origin_not_allowed",
                "Pages from that origin may not connect to this server.",
            )
        # These are 503s, which clients retry; they give up on a 429.
        if site.draining:
            raise Refusal(
                "unavailable",
                "shutting_down",
                "The server is shutting down.",
                retry_after_ms=RETRY_AFTER_MS,
            )
        if len(site.peers) >= settings.max_connections:
            raise Refusal(
                "unavailable",
                "server_full",
                "The server has as many connections as it can take.",
                retry_after_ms=RETRY_AFTER_MS,
            )
        if settings.rate_limits and self._connections[address] >= limits.CONNECTIONS_PER_ADDRESS:
            raise Refusal(
                "unavailable",
                "address_full",
                "Your address has as many connections as it may have.",
                retry_after_ms=RETRY_AFTER_MS,
            )

"""The port. uvicorn speaks HTTP on it, and hands each WebSocket's connection over to `Socket`."""

import asyncio
import errno
import logging
import socket
import time
from collections.abc import Callable
from typing import Any

import h11
from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState
from websockets import CloseCode

from ..core import limits
from ..core.site import Site
from .admission import Admission
from .http import http_application
from .websocket import Socket

log = logging.getLogger(__name__)

DRAIN_S = 5.0
KEEP_ALIVE_S = 15
BACKLOG = 1024

# Port scanners and malformed requests are not the operator's business.
logging.getLogger("uvicorn.error").setLevel(logging.ERROR)


class CannotListen(Exception):
    """The message is one line for the operator."""


class _HttpConnection(H11Protocol):
    """uvicorn has no limit on a request that never ends, or an answer that nobody takes."""

    _abort_timer: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._abort_timer = self.loop.call_later(limits.REQUEST_S, transport.abort)

    def on_response_complete(self) -> None:
        self._abort_timer.cancel()
        if self in self.connections:
            self._abort_timer = self.loop.call_later(limits.REQUEST_S, self.transport.abort)
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._abort_timer.cancel()
        super().handle_websocket_upgrade(event)

    def send_400_response(self, msg: str) -> None:
        if self.conn.our_state is h11.IDLE:
            super().send_400_response(msg)
        else:  # A malformed body, after the answer to its request has begun.
            self.transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        # Either timer would keep the connection in a cycle, and the collector seldom runs.
        self._abort_timer.cancel()
        self._unset_keepalive_if_required()
        super().connection_lost(exc)


class Listener:
    _server: asyncio.Server

    def __init__(self, site: Site) -> None:
        self.port = site.settings.port
        self._site = site
        self._http = ServerState()
        admission = site.get(Admission)
        new_socket: Any = lambda **_: Socket(admission.admit, site.metrics)  # noqa: E731
        self._config = Config(
            http_application(site),
            http=_HttpConnection,
            ws=new_socket,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_keep_alive=KEEP_ALIVE_S,
        )
        self._config.load()

    async def bind(self) -> None:
        host, port = self._site.settings.host, self.port
        try:
            self._server = await asyncio.get_running_loop().create_server(
                lambda: _HttpConnection(self._config, self._http, {}),
                host,
                port,
                backlog=BACKLOG,
                start_serving=False,
            )
        except (OSError, UnicodeError) as error:
            raise CannotListen(
                f"Cannot listen on {host} port {port}: {_cause(error)}. "
                "Try another --host or --port."
            ) from None
        self.port = self._server.sockets[0].getsockname()[1]

    async def listen(self) -> None:
        """Call it again now and then: Windows' event loop closes the port if one accept fails."""
        if not self._server.sockets or any(each.fileno() < 0 for each in self._server.sockets):
            log.warning("The port was closed, and is opened again")
            self._server.close()
            await self.bind()
        await self._server.start_serving()

    async def drain(self) -> None:
        """Answer the requests under way, then tell every client to come back."""
        site, sessions = self._site, self._site.get(Admission).sessions
        site.draining = True
        log.info("Stopping (connections: %d)", len(site.peers))
        await _within_drain(lambda: not any(peer.busy for peer in site.peers))
        self._server.close()
        transports = [each.socket.transport for each in sessions]
        transports += [each.transport for each in self._http.connections]
        for session in sessions:
            session.socket.close(CloseCode.SERVICE_RESTART, "The server is restarting.")
        for connection in list(self._http.connections):
            connection.shutdown()
        await _within_drain(lambda: all(each.is_closing() for each in transports) and not sessions)
        for transport in transports:
            transport.abort()
        tasks = [*sessions.values(), *self._http.tasks]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _within_drain(is_done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + DRAIN_S
    while not is_done() and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.01)


def _cause(error: OSError | UnicodeError) -> str:
    if isinstance(error, (socket.gaierror, UnicodeError)):
        return "no such host"
    # By name, since each system has numbers of its own, which `os.strerror` need not know.
    causes = {
        errno.EADDRINUSE: "address already in use",
        errno.EACCES: "permission denied",
        errno.EADDRNOTAVAIL: "this machine has no such address",
    }
    return causes.get(error.errno or errno.EADDRNOTAVAIL, str(error.strerror).lower())

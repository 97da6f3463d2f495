"""The port. uvicorn speaks HTTP on it, and hands each WebSocket's connection over to `Socket`."""

import asyncio
import errno
import logging
import socket
import time
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import uvicorn
from starlette.types import Receive, Scope, Send
from websockets import CloseCode

from ..core.site import Site
from .admission import Admission
from .http import http_application
from .http_connection import HttpConnection
from .websocket import Socket

log = logging.getLogger(__name__)

DRAIN_S = 5.0
KEEP_ALIVE_S = 15
BACKLOG = 1024

# Port scanners and malformed requests are not the operator's business.
logging.getLogger("uvicorn.error").setLevel(logging.ERROR)


class CannotListen(Exception):
    """The message is one line for the operator."""


class Listener:
    _server: asyncio.Server

    def __init__(self, site: Site) -> None:
        self.port = site.settings.port
        self._site = site
        self.connections: set[HttpConnection] = set()
        app, admission = http_application(site), site.get(Admission)

        async def answer(scope: Scope, receive: Receive, send: Send) -> None:
            await scope["state"].pop("connection").answer(app, scope, receive, send)

        def new_socket(app_state: dict[str, HttpConnection], **_: object) -> Socket:
            app_state["connection"].let_go()
            return Socket(admission.admit, site.metrics)

        config = uvicorn.Config(
            answer,
            http="h11",
            ws=cast(Any, new_socket),
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_keep_alive=KEEP_ALIVE_S,
        )
        config.load()
        # Not `Server.serve`, which would take over the signals and the order of stopping.
        protocol: Any = config.http_protocol_class
        state = uvicorn.Server(config).server_state
        self._new_protocol = partial(protocol, config=config, server_state=state)

    async def bind(self) -> None:
        host, port = self._site.settings.host, self.port
        try:
            self._server = await asyncio.get_running_loop().create_server(
                lambda: HttpConnection(self._new_protocol, self.connections),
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
        transports += [each.transport for each in self.connections]
        for session in sessions:
            session.socket.close(CloseCode.SERVICE_RESTART, "The server is restarting.")

        def all_have_closed() -> bool:
            for connection in self.connections:
                if not connection.answering:
                    connection.transport.close()
            is_busy = any(peer.busy for peer in site.peers)
            return all(each.is_closing() for each in transports) and not is_busy

        await _within_drain(all_have_closed)
        for transport in transports:
            transport.abort()
        tasks = [
            *sessions.values(),
            *(task for each in self.connections for task in each.answering),
        ]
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

"""Starting a server, and stopping it without losing a move."""

import asyncio
import logging
import os
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from websockets import CloseCode
from websockets.asyncio.server import Server as Listener
from websockets.asyncio.server import serve

from . import limits
from .actions.dailies import install_public_leagues
from .http.addresses import http_url, is_wildcard, network_host
from .http.connection import TidyConnection
from .http.front_door import FrontDoor
from .settings import Settings
from .site import Site
from .store import open_database
from .store.database import CannotOpen, Unavailable
from .timers import running_timers

log = logging.getLogger(__name__)

DRAIN_S = 5.0

# At its debug level websockets logs whole frames, tokens and all.
_socket_log = logging.getLogger("soliracer_server.sockets")
_socket_log.setLevel(logging.WARNING)
# Port scanners and health checks that hang up are not the operator's business.
_socket_log.addFilter(lambda record: record.msg != "opening handshake failed")


class CannotListen(Exception):
    """The message is one line for the operator."""


@dataclass(frozen=True)
class Server:
    site: Site
    url: str

    @property
    def ws_url(self) -> str:
        return f"ws{self.url.removeprefix('http')}/ws"


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Server]:
    """Serve until the block ends. Raises `CannotOpen` or `CannotListen`."""
    async with AsyncExitStack() as stack:
        db = await open_database(settings.db)
        stack.push_async_callback(db.close)
        site = Site(settings, db)
        stack.push_async_callback(site.commits.flush)
        # The port first: a second server that cannot have it must leave the leagues alone.
        listener = await _listen(site)
        stack.push_async_callback(_drain, site, listener)
        try:
            await install_public_leagues(site)
        except Unavailable as error:
            raise CannotOpen(f"Cannot write to {db.description}: {error}.") from None
        port = next(iter(listener.sockets)).getsockname()[1]
        if site.public_url is None and (host := network_host(settings.host)):
            site.public_url = http_url(host, port)
        await listener.start_serving()
        await stack.enter_async_context(running_timers(site))
        log.info("Serving on %s port %d, from %s", settings.host, port, db.description)
        local_host = "127.0.0.1" if settings.host == "0.0.0.0" else settings.host
        yield Server(site, http_url("localhost" if is_wildcard(local_host) else local_host, port))


async def _listen(site: Site) -> Listener:
    host, port = site.settings.host, site.settings.port
    door = FrontDoor(site)
    try:
        return await serve(
            door.serve_socket,
            host,
            port,
            process_request=door.process_request,
            create_connection=TidyConnection,
            compression=None,
            max_size=limits.FRAME_BYTES,
            server_header=None,
            logger=_socket_log,
            # This also bounds a GET, and a page of a large record takes a while.
            open_timeout=30,
            # A pong queues behind moves that are being slowed down to their limit.
            ping_timeout=60,
            close_timeout=2,
            backlog=1024,
            start_serving=False,
        )
    except (OSError, UnicodeError) as error:
        errno = getattr(error, "errno", None) or 0
        cause = os.strerror(errno) if errno > 0 else "no such host"
        raise CannotListen(
            f"Cannot listen on {host} port {port}: {cause.lower()}. Try another --host or --port."
        ) from None


async def _drain(site: Site, listener: Listener) -> None:
    """Answer the requests under way, then tell every client to come back."""
    site.draining = True
    log.info("Stopping (connections: %d)", len(site.peers))
    deadline = time.monotonic() + DRAIN_S
    while any(peer.busy for peer in site.peers) and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    listener.close(code=CloseCode.SERVICE_RESTART, reason="The server is restarting.")
    try:
        await asyncio.wait_for(listener.wait_closed(), DRAIN_S)
    except TimeoutError:
        for peer in site.peers:
            peer.socket.transport.abort()

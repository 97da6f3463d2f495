"""Starting a server, and stopping it without losing a move."""

import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from ..core.chores import Chore
from ..core.site import Site
from ..db.database import CannotOpen, Unavailable
from ..db.opening import open_database
from ..net.addresses import http_url, is_wildcard, network_host
from ..net.listener import Listener
from ..net.watchdog import patrols
from .features import FEATURES, SCHEMAS
from .settings import Settings

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Server:
    site: Site
    url: str

    @property
    def ws_url(self) -> str:
        return f"ws{self.url.removeprefix('http')}/ws"


@asynccontextmanager
async def opened(settings: Settings, *, create: bool = True) -> AsyncIterator[Site]:
    """A site with no port and no chores, as the operator's commands need. Raises `CannotOpen`."""
    async with AsyncExitStack() as stack:
        db = await open_database(settings.db, SCHEMAS, create=create)
        stack.push_async_callback(db.close)
        site = Site(settings, db, FEATURES)
        stack.push_async_callback(site.commits.flush)
        stack.push_async_callback(site.shared.flush)
        await stack.enter_async_context(site.closing)
        yield site


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Server]:
    """Serve until the block ends. Raises `CannotOpen` or `CannotListen`."""
    async with opened(settings) as site, AsyncExitStack() as stack:
        # The port first: a second server that cannot have it must leave the database alone.
        listener = site.get(Listener)
        await listener.bind()
        stack.push_async_callback(listener.drain)
        if site.public_url is None and (host := network_host(settings.host)):
            site.public_url = http_url(host, listener.port)
        try:
            for start in (start for feature in FEATURES for start in feature.on_start):
                await start(site)
        except Unavailable as error:
            raise CannotOpen(f"Cannot write to {site.db.description}: {error}.") from None
        await listener.listen()
        keep_port = Chore("the port", lambda _: listener.listen(), every_s=1)
        await stack.enter_async_context(site.chores.running([patrols(), keep_port]))
        log.info(
            "Serving on %s port %d, from %s", settings.host, listener.port, site.db.description
        )
        yield Server(site, http_url(_local_host(settings.host), listener.port))


def _local_host(host: str) -> str:
    if not is_wildcard(host):
        return host
    return "::1" if ":" in host else "127.0.0.1"

"""A connection that leaves little for the garbage collector, which seldom runs."""

import asyncio
from typing import Any

from websockets.asyncio.server import Server, ServerConnection
from websockets.server import ServerProtocol


class TidyConnection(ServerConnection):
    """The error that breaks a connection refers back to it, through its traceback.

    That cycle would keep the last frame, the request and the answer, which can be 20 MB.
    """

    def __init__(self, protocol: ServerProtocol, server: Server, **options: Any) -> None:
        super().__init__(protocol, server, **options)
        self._sans_io = protocol

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Later, because the tasks that wait on this connection have yet to raise it.
        asyncio.get_running_loop().call_later(0.1, self._drop_tracebacks, exc)

    def _drop_tracebacks(self, lost_to: Exception | None) -> None:
        for error in (lost_to, self._sans_io.handshake_exc, self._sans_io.close_exc):
            chain: list[BaseException] = []
            link: BaseException | None = error
            while link is not None and link not in chain:
                link.__traceback__ = None
                chain.append(link)
                link = link.__cause__ or link.__context__

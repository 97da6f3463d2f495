"""One HTTP connection. uvicorn's protocol speaks on it, and this gives it a deadline."""

import asyncio
from email.utils import formatdate
from typing import Any, cast

import h11
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..core import limits


class HttpConnection(asyncio.Protocol):
    """uvicorn has no limit on a request that never ends, or an answer that nobody takes."""

    transport: asyncio.Transport
    _deadline: asyncio.TimerHandle

    def __init__(self, new_protocol: Any, connections: set["HttpConnection"]) -> None:
        self.answering: set[asyncio.Task[Any]] = set()
        self._state = {"connection": self}
        self._protocol: asyncio.Protocol = new_protocol(app_state=self._state)
        self._connections = connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._connections.add(self)
        self._set_deadline()
        self._protocol.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        try:
            self._protocol.data_received(data)
        except h11.LocalProtocolError:
            # A malformed body, after the answer to its request has begun.
            self.transport.close()

    def pause_writing(self) -> None:
        self._protocol.pause_writing()

    def resume_writing(self) -> None:
        self._protocol.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        # Told of an error, uvicorn would leave its own timer running.
        self._protocol.connection_lost(None)
        self.let_go()

    def let_go(self) -> None:
        """It has closed, or become a WebSocket. The collector seldom runs, so leave no cycle."""
        self._deadline.cancel()
        self._state.clear()
        self._protocol = asyncio.Protocol()
        if not self.answering:
            self._connections.discard(self)

    async def answer(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_dated(message: Message) -> None:
            if message["type"] == "http.response.start":
                date = b"date", formatdate(usegmt=True).encode()
                message["headers"] = [*message["headers"], date]
            await send(message)

        task = asyncio.current_task()
        assert task
        self.answering.add(task)
        try:
            await app(scope, receive, send_dated)
        finally:
            self.answering.remove(task)
            self._deadline.cancel()
            if self._state:
                self._set_deadline()
            else:
                self.let_go()

    def _set_deadline(self) -> None:
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(limits.REQUEST_S, self.transport.abort)

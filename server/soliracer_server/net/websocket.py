"""A WebSocket: the Sans-I/O protocol of `websockets`, straight on a transport."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import cast

from websockets import Frame, Opcode, Request, Response, State
from websockets.server import ServerProtocol

from ..core import limits
from ..core.metrics import Metrics

log = logging.getLogger(__name__)

# At its debug level websockets logs whole frames, tokens and all.
_protocol_log = logging.getLogger("soliracer_server.sockets")
_protocol_log.setLevel(logging.WARNING)

MOST_UNREAD_FRAMES = 16
CLOSE_S = 2.0
# Looking up an enum's member is slow, and these are needed for every frame.
_OPEN, _TEXT, _CLOSE, _CONT = State.OPEN, Opcode.TEXT, Opcode.CLOSE, Opcode.CONT


class _Framer:
    """An event goes to its followers one after another, and is framed once for all of them."""

    def __init__(self) -> None:
        self._last = b"", b""

    def frame(self, text: bytes) -> bytes:
        last = self._last
        if text is not last[0]:
            last = self._last = text, Frame(_TEXT, text).serialize(mask=False)
        return last[1]


_framed = _Framer().frame


class Socket(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(
        self, admit: Callable[["Socket", Request], Response | None], metrics: Metrics
    ) -> None:
        """`admit` sees a valid handshake, and returns the refusal if there is one."""
        self.heard_at = time.monotonic()
        self.pinged_at = 0.0
        self._admit = admit
        self._metrics = metrics
        self._loop = asyncio.get_running_loop()
        self._protocol = ServerProtocol(max_size=limits.FRAME_BYTES, logger=_protocol_log)
        self._unread: list[bytes] = []
        self._fragments = bytearray()
        self._waiter: asyncio.Future[None] | None = None
        self._abort_timer: asyncio.TimerHandle | None = None
        self._reading = self._takes_frames = True
        self.is_backlogged = False

    @property
    def is_open(self) -> bool:
        return self._protocol.state is _OPEN and not self.transport.is_closing()

    async def receive(self) -> bytes | None:
        """The next message, even one that came just before the close; None after the last."""
        while not self._unread:
            if not self.is_open:
                return None
            if not self._reading:
                self._reading, self.heard_at = True, time.monotonic()
                self.transport.resume_reading()
            self._waiter = self._loop.create_future()
            await self._waiter
        return self._unread.pop(0)

    def send(self, *frames: bytes) -> None:
        if not self.is_open:
            return
        self.transport.write(b"".join(map(_framed, frames)))
        if self.is_backlogged and self.transport.get_write_buffer_size() > limits.UNSENT_BYTES:
            self.drop()

    async def drain(self) -> None:
        """A client that asks faster than it reads is slowed down; one that stalls is dropped."""
        try:
            async with asyncio.timeout(limits.STALL_S):
                while self.is_backlogged and self.is_open:
                    self._waiter = self._loop.create_future()
                    await self._waiter
        except TimeoutError:
            self.drop()

    def silent_s(self, now: float) -> float:
        """A pong can queue behind moves that are being slowed down to their limit."""
        return now - self.heard_at if self._reading else 0

    def ping(self) -> None:
        self.pinged_at = time.monotonic()
        if self.is_open:
            self._protocol.send_ping(b"")
            self._flush()

    def close(self, code: int, reason: str) -> None:
        """Requests that have not begun are dropped."""
        self._stop_taking_frames()
        if self.is_open:
            self._protocol.send_close(code, reason)
            self._flush()

    def drop(self) -> None:
        if not self.transport.is_closing():
            log.info("Dropped a connection that had stopped reading")
            self._metrics.stalled_readers.inc()
            self._stop_taking_frames()
            self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self.heard_at = time.monotonic()
        protocol = self._protocol
        protocol.receive_data(data)
        for event in protocol.events_received():
            if isinstance(event, Frame):
                self._take(event)
            elif isinstance(event, Request):
                response = protocol.accept(event)
                if protocol.handshake_exc is None:
                    response = self._admit(self, event) or response
                protocol.send_response(response)
        if protocol.writes:
            self._flush()
        if len(self._unread) > MOST_UNREAD_FRAMES and self._reading:
            self._reading = False
            self.transport.pause_reading()
        self._wake()

    def pause_writing(self) -> None:
        self.is_backlogged = True

    def resume_writing(self) -> None:
        self.is_backlogged = False
        self._wake()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._abort_timer:
            self._abort_timer.cancel()
        # The collector seldom runs, and these are cycles that hold the last frame and request.
        protocol = self._protocol
        protocol.state = State.CLOSED
        protocol.parser.close()
        protocol.parser_exc = protocol.handshake_exc = None
        self._wake()

    def _take(self, frame: Frame) -> None:
        if not self._takes_frames or frame.opcode >= _CLOSE:
            return
        if frame.fin and frame.opcode is not _CONT:
            self._unread.append(bytes(frame.data))
            return
        self._fragments += frame.data
        if frame.fin:
            self._unread.append(bytes(self._fragments))
            self._fragments.clear()

    def _stop_taking_frames(self) -> None:
        self._takes_frames = False
        self._unread.clear()
        self._wake()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if self.transport.is_closing():
                return
            if data:
                self.transport.write(data)
            else:
                self.transport.write_eof()
        if self.transport.get_write_buffer_size() > limits.UNSENT_BYTES:
            self.drop()
        elif self._protocol.close_expected() and self._abort_timer is None:
            # A close waits for the other end, which need not be reading.
            self._abort_timer = self._loop.call_later(CLOSE_S, self.transport.abort)
            self._reading = True
            self.transport.resume_reading()

    def _wake(self) -> None:
        waiter, self._waiter = self._waiter, None
        if waiter and not waiter.done():
            waiter.set_result(None)

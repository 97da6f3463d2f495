"""A WebSocket: the Sans-I/O protocol of `websockets`, straight on a transport.

Its framing would add a fifth to the cost of a move. So text is framed here, and a read that is
exactly one short text frame is unmasked here. Everything else is left to `websockets`.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from struct import Struct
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
_TEXT, _CLOSE, _CONT = Opcode.TEXT, Opcode.CLOSE, Opcode.CONT
# RFC 6455, section 5.2: a final text frame, and the length of one that is short or masked.
_FINAL_TEXT, _MASKED, _LONGEST_SHORT = 0x81, 0x80, 125
_MASKED_HEAD = 6
_SHORT_HEADS = [bytes((_FINAL_TEXT, size)) for size in range(_LONGEST_SHORT + 1)]
# How a read of each length begins, if it is one short text frame.
_MASKED_HEADS = {
    _MASKED_HEAD + size: bytes((_FINAL_TEXT, _MASKED + size)) for size in range(_LONGEST_SHORT + 1)
}
_MEDIUM_HEAD = Struct("!2sH").pack
_number = int.from_bytes


def _framed(text: bytes) -> bytes:
    size = len(text)
    if size <= _LONGEST_SHORT:
        return _SHORT_HEADS[size] + text
    if size < 2**16:
        return _MEDIUM_HEAD(b"\x81\x7e", size) + text
    return Frame(_TEXT, text).serialize(mask=False)


def _size_as_sent(frame: Frame) -> int:
    size = len(frame.data)
    return _MASKED_HEAD + size + (0 if size <= _LONGEST_SHORT else 2 if size < 2**16 else 8)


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
        self._fragments: bytearray | None = None
        self._unparsed = 0
        """The bytes that `websockets` has been given and has yet to return as frames."""
        self._shortcut: Callable[[bytes], bool] | None = None
        self._is_lent = False
        self._waiter: asyncio.Future[None] | None = None
        self._abort_timer: asyncio.TimerHandle | None = None
        self._reading = self._takes_frames = True
        self._is_open = False
        """As far as the protocol knows. Its own `state` is too slow for every frame."""
        self.is_backlogged = False

    @property
    def is_open(self) -> bool:
        return self._is_open and not self.transport.is_closing()

    async def receive(self, shortcut: Callable[[bytes], bool]) -> bytes | None:
        """The next message, even one that came just before the close; None after the last.

        Meanwhile `shortcut` is offered each short one as it arrives. If it takes one, nothing
        more is offered or returned until `carry_on`.
        """
        while self._is_lent or not self._unread:
            if not self._is_lent and not self.is_open:
                return None
            if not self._reading and not self._unread:
                self._reading, self.heard_at = True, time.monotonic()
                self.transport.resume_reading()
            self._shortcut, self._waiter = shortcut, self._loop.create_future()
            await self._waiter
        return self._unread.pop(0)

    def carry_on(self, unanswered: bytes | None = None) -> None:
        """The shortcut has answered its message, or else gives it back for `receive` to return."""
        self._is_lent = False
        if unanswered and self._takes_frames:
            self._unread.insert(0, unanswered)
        if self._unread or not self._is_open:
            self._wake()

    def send(self, frame: bytes, *more: bytes) -> None:
        transport = self.transport
        if not self._is_open or transport.is_closing():
            return
        transport.write(b"".join(map(_framed, (frame, *more))) if more else _framed(frame))
        if self.is_backlogged and transport.get_write_buffer_size() > limits.UNSENT_BYTES:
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

    def unanswered_ping_s(self, now: float) -> float:
        return now - self.pinged_at if self._reading and self.pinged_at > self.heard_at else 0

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
            self._is_open = False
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
        is_one_frame = _MASKED_HEADS.get(len(data)) == data[:2]
        if (
            is_one_frame
            and self._shortcut
            and not (self._is_lent or self._unparsed or self._fragments is not None)
        ):
            text = data[_MASKED_HEAD:]
            mask = (data[2:_MASKED_HEAD] * 32)[: len(text)]
            text = (_number(text) ^ _number(mask)).to_bytes(len(text))
            if self._shortcut(text):
                self._is_lent = True
            else:
                self._unread.append(text)
                self._wake()
        else:
            self._parse(data)

    def _parse(self, data: bytes) -> None:
        protocol = self._protocol
        protocol.receive_data(data)
        self._unparsed += len(data)
        for event in protocol.events_received():
            if isinstance(event, Frame):
                self._unparsed -= _size_as_sent(event)
                self._take(event)
            elif isinstance(event, Request):
                self._unparsed = 0  # uvicorn hands over the handshake and nothing after it.
                response = protocol.accept(event)
                if protocol.handshake_exc is None:
                    response = self._admit(self, event) or response
                protocol.send_response(response)
                event.headers.clear()  # The parser holds the request for as long as the socket.
        self._is_open = protocol.state is State.OPEN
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
        protocol.state, self._is_open = State.CLOSED, False
        protocol.parser.close()
        protocol.parser_exc = protocol.handshake_exc = None
        self._wake()

    def _take(self, frame: Frame) -> None:
        if not self._takes_frames or frame.opcode >= _CLOSE:
            return
        if frame.fin and frame.opcode is not _CONT:
            self._unread.append(bytes(frame.data))
            return
        self._fragments = self._fragments or bytearray()
        self._fragments += frame.data
        if frame.fin:
            self._unread.append(bytes(self._fragments))
            self._fragments = None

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
        waiter, self._waiter, self._shortcut = self._waiter, None, None
        if waiter and not waiter.done():
            waiter.set_result(None)

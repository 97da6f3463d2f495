"""A WebSocket client with nothing to spare.

A full client costs as much as the echo. It could not keep the echo busy, and an echo that sleeps
between frames costs more for each, which would flatter every ratio.
"""

import asyncio
import struct

import msgspec

_HANDSHAKE = (
    b"GET %b HTTP/1.1\r\nHost: %b\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: c29saXJhY2VyLWJlbmNoIQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
_LONG_LENGTHS = {126: 2, 127: 8}


def _frame(kind, payload):
    # A mask of zeros leaves the payload as it is. The server unmasks it all the same.
    if len(payload) < 126:
        return struct.pack("!BB4x", kind, 0x80 | len(payload)) + payload
    return struct.pack("!BBH4x", kind, 0x80 | 126, len(payload)) + payload


class Line(asyncio.Protocol):
    """Calls `on_reply` with each frame that has an `id`, and `on_event` with the others."""

    def __init__(self, path, host):
        self._handshake = _HANDSHAKE % (path.encode(), host)
        self.on_reply = self.on_event = lambda frame: None
        self.opened = asyncio.get_running_loop().create_future()
        self.bytes_received = 0
        self._closing = False
        self._unread = b""

    @classmethod
    async def open(cls, port, path="/ws", tls=None):
        """`tls` is the context for a proxy whose certificate is localhost's."""
        _, line = await asyncio.get_running_loop().create_connection(
            lambda: cls(path, b"localhost" if tls else b"127.0.0.1"),
            "127.0.0.1",
            port,
            ssl=tls,
            server_hostname=tls and "localhost",
        )
        await line.opened
        return line

    def send(self, payload):
        self.transport.write(_frame(_TEXT, payload))

    async def ask(self, kind, **fields):
        answered = asyncio.get_running_loop().create_future()
        self.on_reply = answered.set_result
        self.send(msgspec.json.encode({"type": kind, "id": 0, **fields}))
        reply = msgspec.json.decode(await answered)
        assert reply["type"] != "error", reply
        return reply

    def close(self):
        self._closing = True
        self.transport.close()

    def connection_lost(self, error):
        if not self._closing:
            raise ConnectionError("the server ended a connection") from error

    def connection_made(self, transport):
        self.transport = transport
        transport.write(self._handshake)

    def data_received(self, data):
        self.bytes_received += len(data)
        data, at = self._unread + data, 0
        if not self.opened.done():
            if b"\r\n\r\n" not in data:
                self._unread = data
                return
            head, _, data = data.partition(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 101"), head
            self.opened.set_result(None)
        while len(data) - at >= 2:
            kind, length, start = data[at], data[at + 1], at + 2
            if length in _LONG_LENGTHS:
                start += _LONG_LENGTHS[length]
                length = int.from_bytes(data[at + 2 : start])
            if start + length > len(data):
                break
            at = start + length
            payload = data[start:at]
            if kind == _PING:
                self.transport.write(_frame(_PONG, payload))
            elif kind == _TEXT:
                (self.on_reply if b',"id":' in payload[:32] else self.on_event)(payload)
        self._unread = data[at:]

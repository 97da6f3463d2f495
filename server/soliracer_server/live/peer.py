"""One connection's outgoing side, and who is at the other end."""

from __future__ import annotations

import asyncio
import logging
from typing import TYPE_CHECKING

import msgspec
from websockets.asyncio.server import ServerConnection, broadcast

from soliracer_client.protocol.common import Message
from soliracer_client.protocol.replies import Board

from .. import limits
from ..metrics import Metrics
from ..store.rows import PlayerRow

if TYPE_CHECKING:
    from .room import Room

log = logging.getLogger(__name__)

encode = msgspec.json.Encoder().encode

BACKLOG_BYTES = 64 * 1024


Progress = tuple[str, int, bool]
"""What a board tells: its race, its `seq`, and whether the attempt has ended."""


def _progress(board: Board) -> Progress:
    return board.race, board.seq, board.status != "playing"


class Peer:
    __slots__ = ("_held", "_metrics", "address", "player", "rooms", "socket", "token")

    player: PlayerRow
    """Set by `hello`, like `token`."""

    def __init__(self, socket: ServerConnection, address: str, metrics: Metrics) -> None:
        self.socket = socket
        self.address = address
        self.token = ""
        self.rooms: dict[str, Room] = {}
        self._metrics = metrics
        self._held: list[bytes | Board] | None = None

    @property
    def busy(self) -> bool:
        return self._held is not None

    def hold_events(self) -> None:
        """Until `reply`, so that what a request causes never comes before its answer."""
        self._held = self._held or []

    def send_event(self, frame: bytes) -> None:
        if self._held is None:
            self._write(frame)
        else:
            self._held.append(frame)

    def send_board(self, board: Board) -> None:
        if self._held is None:
            self._write(encode(board))
        else:
            self._held.append(board)

    def is_backlogged(self) -> bool:
        return self.socket.transport.get_write_buffer_size() >= BACKLOG_BYTES

    def reply_now(self, frame: bytes, told: Progress | None = None) -> None:
        held, self._held = self._held, None
        self._write(frame)
        if held:
            self._release(held, told)

    async def reply(self, message: Message) -> None:
        frame, told = encode(message), _progress(message) if isinstance(message, Board) else None
        if not self.is_backlogged():
            self.reply_now(frame, told)
            return
        # A client that asks faster than it reads is slowed down; one that stalls is dropped.
        try:
            await asyncio.wait_for(self.socket.send(frame, text=True), limits.STALL_S)
        except TimeoutError:
            self.drop()
        held, self._held = self._held, None
        self._release(held or [], told)

    def _release(self, held: list[bytes | Board], told: Progress | None) -> None:
        """Send the held events, less any board that tells no more than one just sent."""
        sent = {told[0]: told} if told else {}
        for event in held:
            if isinstance(event, bytes):
                self._write(event)
            elif event.race not in sent or _progress(event) > sent[event.race]:
                sent[event.race] = _progress(event)
                self._write(encode(event))

    def _write(self, frame: bytes) -> None:
        transport = self.socket.transport
        if transport.is_closing():
            return
        broadcast((self.socket,), frame, text=True)
        if transport.get_write_buffer_size() > limits.UNSENT_BYTES:
            self.drop()

    def drop(self) -> None:
        log.info("Dropped a connection from %s that had stopped reading", self.address)
        self._metrics.stalled_readers.inc()
        self.socket.transport.abort()

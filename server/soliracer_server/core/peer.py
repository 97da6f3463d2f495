"""One connection's outgoing side, and who is at the other end."""

from __future__ import annotations

import asyncio
from ipaddress import ip_address, ip_network
from typing import TYPE_CHECKING, NamedTuple, Protocol

import msgspec

from soliracer_client.protocol.common import Message
from soliracer_client.protocol.replies import Board, Race

from ..db.rows import Row

if TYPE_CHECKING:
    from .topics import Topic

encode = msgspec.json.Encoder().encode

# Not `is_private`, which differs among Pythons. 100.64/10 is Tailscale's, and "::" is loopback's.
_LOCAL = "10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16"
_LOCAL_NETWORKS = [ip_network(each) for each in f"{_LOCAL} ::/64 fc00::/7 fe80::/10".split()]


class Identity(Row, kw_only=True):
    id: str
    name: str
    bot: bool


class Visitor(NamedTuple):
    """Who asks. A GET has no player."""

    address: str
    player: str = ""
    link: str | None = None


class Outlet(Protocol):
    transport: asyncio.Transport

    def send(self, frame: bytes, *more: bytes) -> None: ...

    def close(self, code: int, reason: str) -> None: ...


def _progress(board: Board) -> tuple[int, bool]:
    return board.seq, board.status != "playing"


class _Heading(msgspec.Struct):
    type: str
    race: object = None
    partial: bool = False


def _from_first_whole_table(events: list[bytes | Board], race: str) -> list[bytes | Board]:
    """Partial standings are counted from the table before them, so cannot follow a newer one.

    A whole table is right in itself, and a client may be waiting for its event.
    """
    kept: list[bytes | Board] = []
    for index, event in enumerate(events):
        heading = msgspec.json.decode(event, type=_Heading) if isinstance(event, bytes) else None
        if not (heading and heading.race == race and heading.type in ("race", "standings")):
            kept.append(event)
        elif not heading.partial:
            return kept + events[index:]
    return kept


class Peer:
    __slots__ = (
        "_held",
        "address",
        "board_held",
        "has_lean_boards",
        "is_lean",
        "is_silent",
        "player",
        "public_url",
        "socket",
        "token",
        "topics",
        "user_agent",
    )

    player: Identity
    """Set by `hello`, like `token`."""

    def __init__(
        self,
        socket: Outlet,
        address: str,
        user_agent: str = "",
        public_url: str | None = None,
    ) -> None:
        self.socket = socket
        self.address = address
        self.user_agent = user_agent
        self.public_url = public_url
        """The site's address, for the links that this caller gives to others."""
        self.token = ""
        self.topics: dict[str, Topic] = {}
        self.is_lean = self.has_lean_boards = False
        self.board_held: tuple[str, int, tuple[int | None, int | None]] | None = None
        """The race, `seq` and clock of the last board sent, if a partial one may follow it."""
        self.is_silent = False
        """It has missed a ping, and so does not count as online."""
        self._held: list[bytes | Board] | None = None

    @property
    def busy(self) -> bool:
        return self._held is not None

    @property
    def has_public_address(self) -> bool:
        try:
            address = ip_address(self.address.partition("/")[0])
        except ValueError:
            return False
        return not any(address in network for network in _LOCAL_NETWORKS)

    def visitor(self, link: str | None = None) -> Visitor:
        return Visitor(self.address, self.player.id, link)

    def hold_events(self) -> None:
        """Until `reply`, so that what a request causes never comes before its answer."""
        self._held = []

    def send_event(self, frame: bytes) -> None:
        if self._held is None:
            self.socket.send(frame)
        else:
            self._held.append(frame)

    def send_events(self, frames: list[bytes]) -> None:
        """In one write."""
        if self._held is not None:
            self._held += frames
        elif frames:
            self.socket.send(*frames)

    def send_board(self, board: Board) -> None:
        if self._held is None:
            self.socket.send(self._encode_board(board))
        else:
            self.board_held = None
            self._held.append(board)

    def reply(self, message: Message) -> None:
        """In one write with the held events, less any board that tells no more than one before."""
        if type(message) is Board:
            self.board_held = None
            frame = self._encode_board(message) if self.has_lean_boards else encode(message)
        else:
            frame = encode(message)
        if self._held:
            if type(message) is Race:
                self._held = _from_first_whole_table(self._held, message.race)
            self.socket.send(frame, *self._take_held(message))
        else:
            self._held = None
            self.socket.send(frame)

    def release_events(self) -> None:
        """In place of `reply`, for a request that has caused nothing and is to begin again."""
        if frames := self._take_held():
            self.socket.send(*frames)

    def _take_held(self, reply: Message | None = None) -> list[bytes]:
        held, self._held, frames = self._held, None, []
        sent = {reply.race: _progress(reply)} if isinstance(reply, Board) else {}
        for event in held or ():
            if isinstance(event, bytes):
                frames.append(event)
            elif event.race not in sent or _progress(event) > sent[event.race]:
                sent[event.race] = _progress(event)
                frames.append(self._encode_board(event))
        return frames

    def _encode_board(self, board: Board) -> bytes:
        if self.has_lean_boards:
            old, new = self.board_held, (board.race, board.seq, (board.started_at, board.ends_at))
            # Of two boards with one `seq`, a move that is on its way may have been made on either.
            is_second = old is not None and old[:2] == new[:2] and old != new
            self.board_held = new if board.status == "playing" and not is_second else None
        return encode(board)

    def set_silent(self, is_silent: bool) -> None:
        self.is_silent = is_silent
        for topic in self.topics.values():
            topic.review_presence(self.player.id)

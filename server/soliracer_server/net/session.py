"""One connection's requests, handled in order: one reply to each."""

import asyncio
import time

from msgspec import UNSET, UnsetType
from websockets import CloseCode

from soliracer_client.protocol.common import Message
from soliracer_client.protocol.replies import Error, Ok
from soliracer_client.protocol.requests import Hello, Move

from ..core import limits
from ..core.failures import as_error
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..core.throttle import Bucket
from .decoding import decode_request
from .websocket import Socket

PONG_S = 2


class Handlers:
    def __init__(self, site: Site) -> None:
        self.plain = {kind: each.requests[kind] for each in site.features for kind in each.requests}
        self.bulk = {
            kind: each.bulk_requests[kind] for each in site.features for kind in each.bulk_requests
        }


class Session:
    __slots__ = ("_handlers", "_moves", "_others", "_site", "peer", "socket")

    def __init__(self, site: Site, socket: Socket, address: str) -> None:
        self.socket = socket
        self.peer = Peer(socket, address)
        self._site = site
        self._handlers = site.get(Handlers)
        limited = site.settings.rate_limits
        self._moves = Bucket(limits.MOVE_REQUESTS) if limited else None
        self._others = Bucket(limits.OTHER_REQUESTS) if limited else None

    async def run(self) -> None:
        site, peer, socket = self._site, self.peer, self.socket
        hello_timer = asyncio.get_running_loop().call_later(limits.HELLO_S, self._insist_on_hello)
        try:
            while (frame := await socket.receive()) is not None:
                if site.draining:
                    continue
                reply = await self._answer(frame)
                peer.reply(reply)
                if socket.is_backlogged:
                    await socket.drain()
                if type(reply) is Error:
                    # A refusal may not have awaited anything, and a flood must not hog the loop.
                    await asyncio.sleep(1 / limits.MOVE_REQUESTS.per_s if self._moves else 0)
                # An idle connection should not hold its last answer.
                del reply
        finally:
            hello_timer.cancel()
            # One that had missed a ping was lost before it closed, and is no reload.
            if socket.silent_s(time.monotonic()) > limits.PING_S + PONG_S:
                peer.set_silent(True)
            for topic in list(peer.topics.values()):
                topic.drop_follower(peer)

    def _insist_on_hello(self) -> None:
        if self.peer.token:
            return
        if self.peer.busy:  # Its hello may be waiting for the database.
            asyncio.get_running_loop().call_later(0.1, self._insist_on_hello)
        else:
            reason = f"No hello within {limits.HELLO_S} seconds."
            self.socket.close(CloseCode.POLICY_VIOLATION, reason)

    async def _answer(self, frame: bytes) -> Message:
        site, peer = self._site, self.peer
        request_id: int | UnsetType = UNSET
        reply: Message
        try:
            request = decode_request(frame)
            request_id, kind = request.id, type(request)
            if not peer.token and kind is not Hello:
                raise Refusal("not_allowed", "Say hello first.")
            if kind is Move:
                if self._moves is not None:
                    if (wait_s := self._moves.wait_s()) > 0:
                        await asyncio.sleep(wait_s)
                    self._moves.spend()
            elif self._others is not None:
                self._others.check("requests")
                self._others.spend()
            if handler := self._handlers.plain.get(kind):
                peer.hold_events()
                reply = await handler(site, peer, request)
            else:
                reply = await self._read_in_bulk(request)
        except Exception as failure:
            reply = as_error(site, failure)
        if request_id is not UNSET:
            reply.id = request_id
        return reply

    async def _read_in_bulk(self, request: Message) -> Message:
        """It causes no events, so none waits for it."""
        async with self._site.bulk_requests:
            if not self.socket.is_open:
                return Ok()
            return await self._handlers.bulk[type(request)](self._site, self.peer, request)

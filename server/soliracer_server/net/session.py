"""One connection's requests, handled in order: one reply to each.

A usual move takes a shortcut past the connection's task: it is judged as it is read, and answered
as its commit ends. Whatever the shortcut cannot finish goes to the task, as if it had just come.
"""

import asyncio
import time
from functools import partial

from msgspec import UNSET, UnsetType
from websockets import CloseCode

from soliracer_client.protocol.common import Message
from soliracer_client.protocol.replies import Error, Ok
from soliracer_client.protocol.requests import Hello, Move

from ..core import limits
from ..core.failures import as_error
from ..core.features import AllowedMove
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..core.throttle import Bucket
from ..db.group_commit import Outcome
from .budgets import Budgets, charged
from .decoding import decode_request
from .websocket import Socket

PONG_S = 2
# A full batch of moves is smaller.
LARGE_FRAME_BYTES = 4096


class Handlers:
    def __init__(self, site: Site) -> None:
        self.plain = {kind: each.requests[kind] for each in site.features for kind in each.requests}
        self.bulk = {
            kind: each.bulk_requests[kind] for each in site.features for kind in each.bulk_requests
        }
        [self.shortcut] = [each.shortcut for each in site.features if each.shortcut]


class Session:
    __slots__ = ("_handlers", "_moves", "_others", "_site", "_under_way", "peer", "socket")

    _under_way: tuple[bytes, Move, AllowedMove]
    """Only while the shortcut waits for a commit."""

    def __init__(self, site: Site, socket: Socket, peer: Peer) -> None:
        self.socket = socket
        self.peer = peer
        self._site = site
        self._handlers = site.get(Handlers)
        self._moves: Bucket | None = None
        """The player's, which all their connections share."""
        self._others = Bucket(limits.OTHER_REQUESTS) if site.settings.rate_limits else None

    async def run(self) -> None:
        site, peer, socket = self._site, self.peer, self.socket
        hello_timer = asyncio.get_running_loop().call_later(limits.HELLO_S, self._insist_on_hello)
        try:
            while (frame := await socket.receive(self._take_shortcut)) is not None:
                if site.draining:
                    continue
                if len(frame) > LARGE_FRAME_BYTES:
                    await site.get(Budgets).pay_for_frame(peer, len(frame))
                reply = await self._answer(frame)
                peer.reply(reply)
                if socket.is_backlogged:
                    await socket.drain()
                if type(reply) is Error:
                    # A refusal may not have awaited anything, and a flood must not hog the loop.
                    await site.get(Budgets).pay_for_frame(peer)
                # An idle connection should not hold its last answer.
                del reply
        finally:
            hello_timer.cancel()
            # One that had missed a ping was lost before it closed, and is no reload.
            if socket.unanswered_ping_s(time.monotonic()) > PONG_S:
                peer.set_silent(True)
            for topic in list(peer.topics.values()):
                topic.drop_follower(peer)

    def _take_shortcut(self, frame: bytes) -> bool:
        site, peer, bucket = self._site, self.peer, self._moves
        if b'"move"' not in frame or site.draining or self.socket.is_backlogged:
            return False
        try:
            request = decode_request(frame)
            if type(request) is not Move or (bucket and bucket.wait_s() > 0):
                return False
            move = self._handlers.shortcut(site, peer, request)
        except Exception:
            # Nothing has changed yet, so the task meets the same refusal or fault, and answers it.
            return False
        if move is None:
            return False
        if bucket:
            bucket.spend(len(request.moves))
        peer.hold_events()
        self._under_way = frame, request, move
        site.commits.queue(move.step, self._end_shortcut)
        return True

    def _end_shortcut(self, outcome: Outcome) -> None:
        frame, request, move = self._under_way
        del self._under_way
        reply = None
        try:
            reply = move.conclude(outcome is True)
        except Exception as failure:
            outcome = failure
        try:
            if isinstance(outcome, Exception):
                reply = as_error(self._site, outcome)
            if reply is not None:
                reply.id = request.id
                self.peer.reply(reply)
            else:
                if self._moves:
                    self._moves.spend(-len(request.moves))
                self.peer.release_events()
        finally:
            self.socket.carry_on(frame if reply is None else None)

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
            request_id = request.id
            if not peer.token and type(request) is not Hello:
                raise Refusal("not_allowed", "hello_first", "Say hello first.")
            if type(request) is Move:
                if self._moves is not None:
                    # The wait is for earlier moves, so one batch of any size goes at once.
                    wait_s = self._moves.wait_s()
                    self._moves.spend(len(request.moves or "1"))
                    if wait_s > 0:
                        await asyncio.sleep(wait_s)
                peer.hold_events()
                reply = await self._handlers.plain[Move](site, peer, request)
            elif self._others is None:
                reply = await self._handle(request)
            else:
                self._others.check("requests")
                self._others.spend()
                reply = await self._handle_within_budget(request)
        except Exception as failure:
            reply = as_error(site, failure)
        if request_id is not UNSET:
            reply.id = request_id
        return reply

    async def _handle_within_budget(self, request: Message) -> Message:
        peer, budgets = self.peer, self._site.get(Budgets)
        if peer.token:
            return await budgets.run(peer, partial(self._handle, request))
        # It does not wait: a crowd behind one router must get back in after a restart.
        welcome = await charged(self._handle(request), budgets.addresses.bucket(peer.address))
        self._moves = self._site.throttle(limits.MOVES_PER_PLAYER, "moves").bucket(peer.player.id)
        return welcome

    async def _handle(self, request: Message) -> Message:
        site, peer = self._site, self.peer
        if handler := self._handlers.plain.get(type(request)):
            peer.hold_events()
            return await handler(site, peer, request)
        # A bulk read causes no events, so none waits for it.
        async with site.bulk_requests.turn(peer.player.id, peer.address):
            if not self.socket.is_open:
                return Ok()
            with site.get(Budgets).waiting(peer):
                return await self._handlers.bulk[type(request)](site, peer, request)

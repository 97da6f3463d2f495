"""One connection's requests, handled in order: one reply to each."""

import asyncio

from msgspec import UNSET, UnsetType
from websockets import CloseCode, ConnectionClosed

from soliracer_client.protocol.common import Message
from soliracer_client.protocol.replies import Error
from soliracer_client.protocol.requests import Hello, Move

from . import limits
from .decoding import decode_request
from .failures import as_error
from .handlers import HANDLERS
from .live.peer import Peer
from .refusal import Refusal
from .site import Site
from .throttle import Bucket


class Session:
    __slots__ = ("_moves", "_others", "_peer", "_site")

    def __init__(self, site: Site, peer: Peer) -> None:
        self._site = site
        self._peer = peer
        limited = site.settings.rate_limits
        self._moves = Bucket(limits.MOVE_REQUESTS) if limited else None
        self._others = Bucket(limits.OTHER_REQUESTS) if limited else None

    async def run(self) -> None:
        site, peer = self._site, self._peer
        site.peers.add(peer)
        try:
            if await self._greet():
                while True:
                    await self._serve(await peer.socket.recv(decode=False))
        except ConnectionClosed:
            pass
        finally:
            site.peers.discard(peer)
            for room in list(peer.rooms.values()):
                room.drop_follower(peer)

    async def _greet(self) -> bool:
        socket = self._peer.socket
        deadline = asyncio.get_running_loop().time() + limits.HELLO_S
        while not self._peer.token:
            try:
                async with asyncio.timeout_at(deadline):
                    await asyncio.sleep(0)
                    frame = await socket.recv(decode=False)
            except TimeoutError:
                reason = f"No hello within {limits.HELLO_S} seconds."
                await socket.close(CloseCode.POLICY_VIOLATION, reason)
                return False
            await self._serve(frame)
        return True

    async def _serve(self, frame: bytes) -> None:
        site, peer = self._site, self._peer
        if site.draining:
            return
        peer.hold_events()
        request_id: int | UnsetType = UNSET
        reply: Message
        try:
            request = decode_request(frame)
            request_id = request.id
            if not peer.token and type(request) is not Hello:
                raise Refusal("not_allowed", "Say hello first.")
            if type(request) is Move:
                if self._moves is not None:
                    if (wait_s := self._moves.wait_s()) > 0:
                        await asyncio.sleep(wait_s)
                    self._moves.spend()
            elif self._others is not None:
                self._others.check("requests")
                self._others.spend()
            reply = await HANDLERS[type(request)](site, peer, request)
        except Exception as failure:
            reply = as_error(site, failure)
        if request_id is not UNSET:
            reply.id = request_id
        await peer.reply(reply)
        if type(reply) is Error:
            # A refusal may not have awaited anything, and a flood of them must not hog the loop.
            await asyncio.sleep(0 if self._moves is None else 1 / limits.MOVE_REQUESTS.per_s)

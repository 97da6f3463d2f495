"""One connection's requests, handled in order: one reply to each.

Nearly every request is an ordinary move. The commit answers that itself, since waking this task
to do so costs an eighth more. All else, and any move that turns out not to be ordinary, goes
to its handler.
"""

import asyncio
from contextlib import suppress

from msgspec import UNSET, UnsetType
from websockets import CloseCode, ConnectionClosed

from soliracer_client.protocol.common import Message
from soliracer_client.protocol.replies import Error
from soliracer_client.protocol.requests import Hello, Move
from soliracer_engine import RulesError
from soliracer_engine.notation import parse_move

from . import limits
from .actions.playing import play_ordinary
from .decoding import decode_request
from .failures import as_error
from .handlers import HANDLERS
from .live.peer import Peer, encode
from .refusal import Refusal
from .site import Site
from .throttle import Bucket


class Session:
    __slots__ = ("_answered", "_moves", "_ordinary", "_others", "_peer", "_second_try", "_site")

    def __init__(self, site: Site, peer: Peer) -> None:
        self._site = site
        self._peer = peer
        limited = site.settings.rate_limits
        self._moves = Bucket(limits.MOVE_REQUESTS) if limited else None
        self._others = Bucket(limits.OTHER_REQUESTS) if limited else None
        self._ordinary: tuple[bytes, Move, bytes] | None = None
        """The ordinary move under way, as it came and decoded, and the likely reply."""
        self._answered: asyncio.Event | None = None
        """Made only when something has to wait for that move."""
        self._second_try: asyncio.Task[None] | None = None

    async def run(self) -> None:
        site, peer = self._site, self._peer
        site.peers.add(peer)
        try:
            if await self._greet():
                while True:
                    frame = await peer.socket.recv(decode=False)
                    if self._ordinary:
                        await self._until_answered()
                    if not site.draining and not self._begin_ordinary_move(frame):
                        await self._serve(frame)
        except ConnectionClosed:
            if self._ordinary:
                await self._until_answered()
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
            if not self._site.draining:
                await self._serve(frame)
        return True

    def _begin_ordinary_move(self, frame: bytes) -> bool:
        peer, bucket = self._peer, self._moves
        try:
            request = decode_request(frame)
            if type(request) is not Move:
                return False
            moves = [*map(parse_move, request.moves)]
        except (Refusal, RulesError):
            return False
        room = peer.rooms.get(request.race)
        if room is None or peer.is_backlogged() or (bucket and bucket.wait_s() > 0):
            return False
        then = self._end_ordinary_move
        board = play_ordinary(self._site, room, peer.player.id, request.seq, moves, then)
        if board is None:
            return False
        if bucket:
            bucket.spend()
        peer.hold_events()
        board.id = request.id
        self._ordinary = frame, request, encode(board)
        return True

    def _end_ordinary_move(self, outcome: bool | Exception) -> None:
        assert self._ordinary is not None
        frame, request, board = self._ordinary
        if outcome is False:
            self._second_try = asyncio.create_task(self._try_again(frame))
            return
        self._let_the_next_in()
        if outcome is True:
            self._peer.reply_now(board, (request.race, request.seq + len(request.moves), False))
        else:
            error = as_error(self._site, outcome)
            error.id = request.id
            self._peer.reply_now(encode(error))

    async def _try_again(self, frame: bytes) -> None:
        try:
            with suppress(ConnectionClosed):
                await self._serve(frame)
        finally:
            self._let_the_next_in()

    def _let_the_next_in(self) -> None:
        if self._answered:
            self._answered.set()
        self._ordinary = self._answered = None

    async def _until_answered(self) -> None:
        self._answered = asyncio.Event()
        await self._answered.wait()

    async def _serve(self, frame: bytes) -> None:
        site, peer = self._site, self._peer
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

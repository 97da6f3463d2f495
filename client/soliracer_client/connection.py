"""One player's line to a server: a succession of sockets that looks like a single one.

A request stays pending until its reply comes. Each new socket says hello, follows the races
again, and then resends what is pending, in order. The protocol makes those resends safe.
"""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from itertools import count, cycle
from typing import NamedTuple, TypeVar

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from .address import Address
from .dialling import WORTH_A_RETRY, NoSocket, backoff, dial, retry_after_s
from .errors import ClientError
from .following import Following
from .frames import decode, encode
from .protocol import requests
from .protocol.common import Event, Message
from .protocol.lean import PartialBoard
from .protocol.replies import Board, Error, Race, Standings, Welcome
from .whole_boards import WholeBoards
from .whole_standings import WholeStandings

T = TypeVar("T")

STEADY_S = 10
"""A socket that lasts this long has ended an outage, even if nothing was asked on it."""
OVERLAP_S = 2
"""At a change of server, the old socket stays until the others know of the new one."""
CUT_OFF_S = 2
"""How long a cluster's server may lack the database before another is tried."""

log = logging.getLogger("soliracer_client")


class _Pending(NamedTuple):
    request: Message
    frame: bytes
    reply: asyncio.Future[Message]
    resumes: bool


def _lacks_database(reply: Message) -> bool:
    return isinstance(reply, Error) and reply.reason == "database_unavailable"


class Connection:
    """Call `open`, and later `close`. `welcome` is set once it is open."""

    welcome: Welcome

    def __init__(self, address: Address, hello: requests.Hello, patience_s: float) -> None:
        self.address = address
        self.following = Following()
        self._hello = replace(hello, id=0, lean=True, lean_boards=True)
        self._standings, self._boards = WholeStandings(), WholeBoards()
        self._next_token: str | None = None
        """The token that was last asked for, which may work although its reply was lost."""
        self._patience_s = patience_s
        self._ids = count(1)
        self._pending: dict[int, _Pending] = {}
        self._socket: ClientConnection | None = None
        self._home = address.race
        """The race by which a cluster's proxy chooses the server."""
        self._changing: asyncio.Task[None] | None = None
        self._next_socket: ClientConnection | None = None
        """Greeted, and to be taken once nothing is pending."""
        self._old_sockets: dict[asyncio.Task[None], ClientConnection] = {}
        self._answered = False
        self._failure: ClientError | None = None

    async def open(self) -> None:
        try:
            socket = await self._dial_first()
        except NoSocket as trouble:
            # A first failure is most often a wrong address, which waiting does not mend.
            if not trouble.busy:
                raise ClientError(
                    "unavailable", f"Cannot reach a server at {self.address.url}: {trouble}."
                ) from None
            log.warning("Waiting for the server at %s: %s.", self.address.url, trouble)
            socket = await self._redial(trouble, backoff(), time.monotonic())
        self._socket = socket
        self._keeper = asyncio.create_task(self._keep_up(socket))

    async def close(self) -> None:
        self._fail(ClientError("unavailable", "The connection has been closed."))
        old_sockets = dict(self._old_sockets)
        tasks = [task for task in (self._keeper, self._changing, *old_sockets) if task]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        for socket in filter(None, (self._socket, self._next_socket, *old_sockets.values())):
            await socket.close()

    async def request(self, request: Message) -> Message:
        """The reply to `request`, which is resent as often as need be. Raises `ClientError`."""
        if getattr(request, "key", "") is None:
            request = replace(request, key=secrets.token_urlsafe())
        if isinstance(request, requests.ReplaceToken):
            self._next_token = request.token or secrets.token_hex(16)
            request = replace(request, token=self._next_token)
        refusals: list[Error] = []
        try:
            async with asyncio.timeout(None if math.isinf(self._patience_s) else self._patience_s):
                reply = await self._insist(request, refusals)
        except TimeoutError:
            if not refusals:
                raise self._gave_up("it did not answer") from None
            message = f"{refusals[0].message} Gave up after {self._patience_s:g} s."
            raise ClientError(refusals[0].code, message) from None
        if isinstance(reply, Error):
            raise ClientError.of(reply)
        return reply

    async def until(self, look: Callable[[], T | None]) -> T:
        """The first value other than None that `look` gives, asked after every message."""
        while (found := look()) is None:
            if self._failure:
                raise self._failure
            await self.following.changed()
        return found

    async def _insist(
        self, request: Message, refusal: list[Error], resuming: ClientConnection | None = None
    ) -> Message:
        """Ask until the answer is final. `refusal` is left holding the last one that was not."""
        delays = backoff()
        while True:
            reply = await self._ask(request, resuming)
            if isinstance(reply, PartialBoard):
                continue  # It could not be made whole here, and the answer to a retry is.
            if not isinstance(reply, Error) or reply.code not in WORTH_A_RETRY:
                return reply
            if reply.reason == "no_winnable_deal":
                return reply  # The server has given up on these rules for an hour.
            if reply.code == "unavailable" and not refusal:
                log.warning("Waiting for the server: %s", reply.message)
            refusal[:] = [reply]
            is_changing = self._next_socket or (self._changing and not self._changing.done())
            if _lacks_database(reply) and self.welcome.clustered and not is_changing:
                self._changing = asyncio.create_task(self._leave_if_cut_off())
            await asyncio.sleep(retry_after_s(reply) or next(delays))

    async def _ask(self, request: Message, resuming: ClientConnection | None) -> Message:
        if self._failure:
            raise self._failure
        number = next(self._ids)
        numbered = replace(request, id=number)
        frame = encode(numbered)
        # The server would close the socket, and every resend would close the next.
        if len(frame) > (limit := self.welcome.limits.frame_bytes):
            raise ClientError("bad_message", f"A request may have at most {limit:,} bytes.")
        if isinstance(numbered, requests.Move):
            self._boards.expect(numbered)
        reply: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        self._pending[number] = _Pending(request, frame, reply, resumes=resuming is not None)
        try:
            if socket := resuming or self._socket:
                with suppress(ConnectionClosed):
                    await socket.send(frame, text=True)
            return await reply
        finally:
            del self._pending[number]

    def _receive(self, message: Message | None) -> None:
        if message is None:
            return
        pending = self._pending.get(message.id) if isinstance(message.id, int) else None
        if pending and not pending.resumes:
            self._answered = True
            if isinstance(message, Welcome):
                self.welcome = message
                self._hello = replace(self._hello, token=message.token)
            capacity = self.welcome.limits.races_per_connection
            self.following.on_reply(pending.request, message, self.welcome.player, capacity)
            if isinstance(message, Race):
                self._choose_home(message.race)
        elif isinstance(message, (Race, Board, Standings)):
            # A reply that nobody waits for is news too: it holds what changed in the meantime.
            self.following.on_event(message)
        elif isinstance(message, Event):
            self.following.on_notice(message)
        if pending and not pending.reply.done():
            pending.reply.set_result(message)

    def _choose_home(self, race: str) -> None:
        followed = (each.race for each in self.following.races.values())
        unfinished = [each.race for each in followed if each.state != "finished"]
        is_there = self.address.ws_url_for(race) == self.address.ws_url_for(self._home)
        if unfinished == [race] and not is_there:
            self._home = race
            if self._changing:
                self._changing.cancel()
            if self._next_socket:
                self._next_socket.transport.abort()
                self._next_socket = None
            if self.welcome.clustered:
                self._changing = asyncio.create_task(self._go_home())

    async def _go_home(self) -> None:
        """It only spares the site some work, so whatever goes wrong, the old socket stays."""
        with suppress(NoSocket, ClientError):
            socket, _ = await dial(self.address, self._hello, self._home)
            await self._change_to(socket)

    async def _leave_if_cut_off(self) -> None:
        """Clocks run on while any other server has the database."""
        await asyncio.sleep(CUT_OFF_S)
        probe = requests.GetBlocks()  # Any small read would do.
        with suppress(NoSocket, ClientError), ExitStack() as unless_taken:
            if _lacks_database(await self._ask(probe, None)):
                socket, _ = await dial(self.address, self._hello)
                unless_taken.callback(socket.transport.abort)
                # Or the end of an outage would scatter a race's players.
                if _lacks_database(await self._ask(probe, None)):
                    unless_taken.pop_all()
                    await self._change_to(socket)

    async def _change_to(self, socket: ClientConnection) -> None:
        self._next_socket = socket
        # The change is made at a reply, and none may be on its way.
        await self._ask(requests.Ping(), None)

    def _can_change(self) -> bool:
        """A request must not be sent twice for this: the first might be the later to apply."""
        return bool(self._next_socket and self._socket) and all(
            pending.reply.done() for pending in self._pending.values()
        )

    async def _see_off(self, socket: ClientConnection) -> None:
        with suppress(TimeoutError, ConnectionClosed):
            async with asyncio.timeout(OVERLAP_S):
                while True:
                    await socket.recv(decode=False)
        await socket.close()

    async def _keep_up(self, socket: ClientConnection) -> None:
        delays, down_since = backoff(), None
        try:
            while True:
                opened_at, self._answered = time.monotonic(), False
                await self._read(socket)
                if self._next_socket:
                    socket, self._next_socket = self._next_socket, None
                    continue
                now = time.monotonic()
                # A server that accepts and then closes is still down, so the delays keep growing.
                if down_since is None or self._answered or now - opened_at > STEADY_S:
                    delays, down_since = backoff(), now
                    log.warning("Lost the connection to %s. Reconnecting.", self.address.url)
                socket = await self._redial(NoSocket("it hung up"), delays, down_since)
        except ClientError as error:
            self._fail(error)
        except Exception as error:
            log.exception("The connection failed.")
            self._fail(ClientError("unavailable", f"The connection failed: {error!r}."))

    async def _read(self, socket: ClientConnection) -> None:
        """Read a socket until it closes or is left, and bring it up to date if it is new."""
        resuming = None if socket is self._socket else asyncio.create_task(self._resume(socket))
        is_left = False
        try:
            with suppress(ConnectionClosed):
                while not is_left:
                    message = decode(await socket.recv(decode=False))
                    self._receive(self._boards.complete(self._standings.complete(message)))
                    is_left = self._can_change()
        finally:
            self._socket = None
            if resuming:
                resuming.cancel()
            if is_left:
                seeing_off = asyncio.create_task(self._see_off(socket))
                self._old_sockets[seeing_off] = socket
                seeing_off.add_done_callback(self._old_sockets.pop)
            else:
                await socket.close()

    async def _resume(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed, ClientError):
            for followed in self.following.to_resume():
                race = followed.resume.race
                reply = await self._insist(followed.resume, [], socket)
                if isinstance(reply, Error) and isinstance(followed.resume, requests.Join):
                    # Removed in the meantime: a spectator's view of the race says so.
                    reply = await self._insist(requests.Watch(race=race), [], socket)
                if isinstance(reply, Error):
                    self.following.forget(race)
            for subscription in list(self.following.subscriptions.values()):
                await self._insist(subscription, [], socket)
            sent = 0
            while number := next((later for later in self._pending if later > sent), 0):
                if not self._pending[number].reply.done():
                    await socket.send(self._pending[number].frame, text=True)
                sent = number
            self._socket = socket

    async def _dial_first(self) -> ClientConnection:
        if self._home:
            # A race's server may be full or broken while others are not.
            with suppress(NoSocket):
                return await self._dial(self._home)
        return await self._dial(None)

    async def _dial(self, race: str | None) -> ClientConnection:
        try:
            socket, self.welcome = await dial(self.address, self._hello, race)
        except ClientError as error:
            if error.code != "bad_token" or self._next_token in (None, self._hello.token):
                raise
            self._hello = replace(self._hello, token=self._next_token)
            return await self._dial(race)
        self._hello = replace(self._hello, token=self.welcome.token, name=None)
        return socket

    async def _redial(
        self, trouble: NoSocket, delays: Iterator[float], down_since: float
    ) -> ClientConnection:
        homes = cycle((self._home, None))
        while (left_s := down_since + self._patience_s - time.monotonic()) > 0:
            await asyncio.sleep(min(left_s, max(trouble.wait_s, next(delays))))
            try:
                return await self._dial(next(homes))
            except NoSocket as again:
                trouble = again
        raise self._gave_up(str(trouble))

    def _gave_up(self, cause: str) -> ClientError:
        return ClientError(
            "unavailable",
            f"Gave up on the server at {self.address.url} after {self._patience_s:g} s: {cause}.",
        )

    def _fail(self, error: ClientError) -> None:
        self._failure = self._failure or error
        for pending in self._pending.values():
            if not pending.reply.done():
                pending.reply.set_result(error.as_reply())
        self.following.wake()

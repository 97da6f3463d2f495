"""A client with no help in it: dicts in, dicts out, and every frame kept."""

import asyncio
import json
import urllib.error
import urllib.request
from itertools import count

from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from tests.support.lean import Boards

WAIT_S = 30


class Wire:
    def __init__(self, socket):
        self.socket = socket
        self.frames = []
        self.events = []
        self.boards = Boards()
        self.welcome = {}
        self._ids = count(1)
        self._replies = {}
        self._arrived = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, name=None, *, token=None, bot=False, lean=False, **connect_options):
        """Says hello if given a name or a token.

        A `lean` one has lean boards too. It makes them whole, in `frames` as well.
        """
        wire = cls(await connect(url, proxy=None, max_size=None, **connect_options))
        if name is not None or token is not None:
            who = {"name": name, "token": token, "bot": bot, "lean": lean, "lean_boards": lean}
            wire.welcome = await wire.ok("hello", protocol=1, **who)
        return wire

    @property
    def player(self):
        return self.welcome["player"]

    @property
    def token(self):
        return self.welcome["token"]

    async def close(self):
        await self.socket.close()
        await self._reader

    async def _read(self):
        try:
            async for frame in self.socket:
                message = self.boards.whole(as_sent := json.loads(frame))
                self.frames.append(frame if message is as_sent else json.dumps(message))
                if "id" in message:
                    assert message["id"] not in self._replies, "two replies to one request"
                    self._replies[message["id"]] = message
                else:
                    self.events.append(message)
                self._arrived.set()
        except ConnectionClosed:
            pass
        finally:
            self._arrived.set()

    async def _until(self, find):
        async with asyncio.timeout(WAIT_S):
            while (found := find()) is None:
                if self._reader.done():
                    self._reader.result()
                    raise ConnectionError("the connection closed")
                self._arrived.clear()
                await self._arrived.wait()
        return found

    async def send(self, type, **fields):
        """Send without waiting, and return the id."""
        request_id = next(self._ids)
        self.boards.sent(request := {"type": type, "id": request_id, **fields})
        await self.socket.send(json.dumps(request))
        return request_id

    async def reply_to(self, request_id):
        return await self._until(lambda: self._replies.get(request_id))

    async def ask(self, type, **fields):
        return await self.reply_to(await self.send(type, **fields))

    async def ok(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] != "error", reply
        return reply

    async def patiently(self, type, **fields):
        """Resend while the answer is `unavailable`."""
        async with asyncio.timeout(4 * WAIT_S):
            while (reply := await self.ask(type, **fields)).get("code") == "unavailable":
                await asyncio.sleep(0.1)
        assert reply["type"] != "error", reply
        return reply

    async def refused(self, type, **fields):
        """The error's code."""
        reply = await self.ask(type, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]

    async def event(self, type, where=lambda event: True, **fields):
        """Take the first event that matches, waiting for it if need be."""

        def take():
            for index, event in enumerate(self.events):
                if event["type"] == type and fields.items() <= event.items() and where(event):
                    return self.events.pop(index)
            return None

        return await self._until(take)

    async def play(self, race, moves, seq=0):
        """One request a move, sent without waiting. Returns the last board."""
        ids = [
            await self.send("move", race=race, seq=seq + index, moves=[move])
            for index, move in enumerate(moves)
        ]
        boards = [await self.reply_to(request_id) for request_id in ids]
        assert all(board["type"] == "board" for board in boards), boards[-1]
        return boards[-1]


async def http_get(url, headers=None, method="GET"):
    """The status, headers and body."""

    def get():
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        request = urllib.request.Request(url, headers=headers or {}, method=method)
        try:
            with opener.open(request, timeout=WAIT_S) as response:
                return response.status, response.headers, response.read()
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.headers, error.read()

    return await asyncio.to_thread(get)


async def get_json(url):
    status, _, body = await http_get(url)
    assert status == 200, body
    return json.loads(body)

"""A go-between for a client and a real server, at which a test can make the network misbehave."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed


class HangUp(Exception):
    """Raised by a hook: the frame is lost, and the connection with it."""


class Relay:
    """`on_request` may return a reply to give in the server's place, and `on_frame` the frames to
    pass on in place of the server's."""

    def __init__(self, upstream):
        self.upstream = upstream
        self.on_request = lambda request: None
        self.on_frame = lambda frame: None
        self.requests = []
        self.connections = 0

    async def hang_up(self):
        await asyncio.gather(*(socket.close() for socket in self.listener.connections))

    async def _handle(self, client):
        self.connections += 1
        async with connect(self.upstream, proxy=None) as server:
            pumps = [
                asyncio.create_task(self._up(client, server)),
                asyncio.create_task(self._down(server, client)),
            ]
            await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
            for pump in pumps:
                pump.cancel()

    async def _up(self, client, server):
        with suppress(HangUp, ConnectionClosed):
            async for text in client:
                self.requests.append(request := json.loads(text))
                if reply := self.on_request(request):
                    await client.send(json.dumps({"id": request["id"], **reply}))
                else:
                    await server.send(text)

    async def _down(self, server, client):
        with suppress(HangUp, ConnectionClosed):
            async for text in server:
                frames = self.on_frame(json.loads(text))
                for frame in [text] if frames is None else map(json.dumps, frames):
                    await client.send(frame)


@asynccontextmanager
async def relay_to(upstream):
    relay = Relay(upstream)
    async with serve(relay._handle, "127.0.0.1", 0, close_timeout=1) as relay.listener:
        relay.url = f"127.0.0.1:{relay.listener.sockets[0].getsockname()[1]}"
        yield relay

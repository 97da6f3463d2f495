"""A mock of a chat service's webhook, on loopback."""

import asyncio
import json
import re
from typing import NamedTuple

from tests.support.wire import WAIT_S

SECRET = "s3cret-t0ken"
HANG = "hang"
HANG_UP = "hang up"


class Received(NamedTuple):
    target: str
    body: dict


class Receiver:
    """It gives `answers` in turn, and then 204: each a status, headers and a body, or a hang."""

    def __init__(self):
        self.answers = []
        self.received = []
        self._unread = asyncio.Queue()
        self._writers = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.host = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        self.url = f"{self.host}/hooks/{SECRET}"
        return self

    async def __aexit__(self, *exception):
        self._server.close()
        for writer in self._writers:
            writer.close()

    def answer(self, status, headers="", body=""):
        head = f"HTTP/1.1 {status} {SECRET}\r\n{headers}Content-Length: {len(body)}"
        self.answers.append(f"{head}\r\n\r\n{body}")

    async def next(self):
        return await asyncio.wait_for(self._unread.get(), WAIT_S)

    async def _serve(self, reader, writer):
        self._writers.append(writer)
        try:
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            body = await reader.readexactly(int(re.search(r"(?i)content-length: (\d+)", head)[1]))
        except (asyncio.IncompleteReadError, ConnectionError):
            return
        self.received.append(Received(head.split()[1], json.loads(body)))
        self._unread.put_nowait(self.received[-1])
        answer = self.answers.pop(0) if self.answers else "HTTP/1.1 204 No Content\r\n\r\n"
        if answer not in (HANG, HANG_UP):
            writer.write(answer.encode())
        if answer != HANG:
            writer.close()

"""A slow line between a browser and a real server, which a test can also hold still."""

import asyncio
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit


class Line:
    def __init__(self, port, round_trip_s, handshake):
        self.url = None
        self.answers = asyncio.Event()
        self.answers.set()
        self._port = port
        self._delay_s = round_trip_s / 2
        self._handshake_s = round_trip_s if handshake else 0
        self._writers = []
        self._dead = set()

    def go_dead(self):
        """As when a phone sleeps: the open connections carry nothing more, and nobody is told."""
        self._dead.update(self._writers)

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def handle(self, reader, writer):
        await asyncio.sleep(self._handshake_s)
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [writer, far_writer]
        await asyncio.gather(
            self._carry(reader, far_writer, None), self._carry(far_reader, writer, self.answers)
        )

    async def _carry(self, reader, writer, gate):
        loop, under_way = asyncio.get_running_loop(), asyncio.Queue()

        async def deliver():
            while True:
                due, data = await under_way.get()
                await asyncio.sleep(due - loop.time())
                if gate:
                    await gate.wait()
                if not data:
                    return writer.close()
                if writer not in self._dead and not writer.is_closing():
                    writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                under_way.put_nowait((loop.time() + self._delay_s, data))
        under_way.put_nowait((0, b""))
        await delivering


@asynccontextmanager
async def line_to(url, round_trip_s=0.0, handshake=False):
    """With `handshake`, a new connection costs a round trip too, as in TCP."""
    line = Line(urlsplit(url).port, round_trip_s, handshake)
    async with await asyncio.start_server(line.handle, "127.0.0.1", 0) as listener:
        line.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        try:
            yield line
        finally:
            line.answers.set()
            line.cut()

"""`soliracer serve` in a process that is forked with its imports done, which most of a start is."""

import asyncio
import multiprocessing
import os
import sys

from soliracer_server.__main__ import main
from tests.support.postgres import free_port

# With those that a server leaves until it needs them.
IMPORTS = [
    *(__name__, "soliracer_server.cli.app", "soliracer_server.cli.serve"),
    *("soliracer_server.db.postgres", "uvloop", "uvicorn.protocols.http.h11_impl"),
    *("ftfy", "precis_i18n", "pydantic.type_adapter", "pydantic.types", "pydantic.fields"),
]
START_S = 60

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(IMPORTS)


def _serve(log, *arguments):
    output = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output, stream.fileno())
    sys.argv = ["soliracer", "serve", *map(str, arguments)]
    main()


class ForkedServer:
    def __init__(self, db, folder):
        self.log, self._port = folder / "log", free_port()
        self.url, self.ws_url = f"http://127.0.0.1:{self._port}", f"ws://127.0.0.1:{self._port}/ws"
        (leagues := folder / "leagues.toml").touch()
        self._flags = "--db", db, "--port", self._port, "--leagues", leagues, "--no-rate-limits"

    async def start(self):
        self._process = _forks.Process(target=_serve, args=(self.log, *self._flags), daemon=True)
        self._process.start()
        async with asyncio.timeout(START_S):
            while not await self._is_listening():
                assert self._process.is_alive(), self.log.read_text()
                await asyncio.sleep(0.005)

    async def _is_listening(self):
        try:
            _, writer = await asyncio.open_connection("127.0.0.1", self._port)
        except ConnectionError:
            return False
        writer.close()
        return True

    def kill(self):
        self._process.kill()
        self._process.join()
        self._process.close()

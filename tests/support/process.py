"""A real `soliracer serve` process on loopback."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

SOLIRACER = (sys.executable, "-m", "soliracer_server")


class ServerProcess:
    """`leagues` is the text of a leagues file, or None for the default leagues."""

    def __init__(self, db, *flags, leagues="", program=SOLIRACER, **popen_options):
        self.db = db
        self.port = 0
        self.process = None
        self.banner = ""
        self._folder = tempfile.TemporaryDirectory(prefix="soliracer-test-")
        self._log = Path(self._folder.name, "log")
        self._program = program
        self._flags = list(flags)
        self._popen_options = popen_options
        if leagues is not None:
            leagues_file = Path(self._folder.name, "leagues.toml")
            leagues_file.write_text(leagues, encoding="utf-8")
            self._flags += ["--leagues", str(leagues_file)]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()
        self._folder.cleanup()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def ws_url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def start(self):
        """Returns once it serves, on the same port as the last time."""
        command = [*self._program, "serve", "--db", str(self.db), "--port", str(self.port)]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, *self._flags],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                **self._popen_options,
            )
        self.banner = "".join(self.process.stdout.readline() for _ in range(3))
        assert self.banner, self.log
        self.port = int(re.search(r"http://\S+:(\d+)", self.banner)[1])

    def stop(self):
        """SIGTERM. Returns the exit status."""
        self.process.terminate()
        return self._wait()

    def kill(self):
        self.process.kill()
        self._wait()

    def restart(self):
        self.stop()
        self.start()

    def _wait(self):
        status = self.process.wait(timeout=30)
        self.process.stdout.close()
        return status

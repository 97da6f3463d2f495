"""A throwaway PostgreSQL from the system's binaries, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

PASSWORD = "not-for-logs"
MEMORY = Path("/dev/shm")
THROWAWAY = ("fsync=off", "autovacuum=off", "wal_level=minimal", "max_wal_senders=0")
ROOM_BYTES = 4 * 2**30


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def find_binaries():
    on_path = shutil.which("pg_ctl")
    if on_path:
        return Path(on_path).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")
    newest = max(installed, key=lambda path: float(path.parts[-3]), default=None)
    return newest and newest.parent


def _memory_folder():
    """Where hundreds of small files are quick to make and remove, if there is such a place."""
    roomy = MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > ROOM_BYTES
    return MEMORY if roomy else None


class Postgres:
    """It waits for the disk, as a benchmark's must, only if given a folder to be `durable_in`."""

    def __init__(self, binaries, *, durable_in=None):
        self.port = free_port()
        parent = durable_in or _memory_folder()
        self.folder = Path(tempfile.mkdtemp(prefix="soliracer-pg-", dir=parent))
        self._settings = () if durable_in else THROWAWAY
        self._binaries = binaries
        self._numbers = count(1)
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None

    def __enter__(self):
        (self.folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self.folder, self._user)
        access = ("--username=soliracer", "--pwfile=password", "--auth=password")
        self._run("initdb", "--pgdata=data", *access, "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        options += "".join(f" -c {setting}" for setting in self._settings)
        self._run("pg_ctl", "start", "--pgdata=data", "--log=log", "--wait", "-o", options)

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", "--pgdata=data", "--wait", f"--mode={mode}")

    def url(self, database):
        return f"postgresql://soliracer:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def sql(self, url, statement):
        return self._run("psql", "--no-psqlrc", "-At", "-c", statement, url).strip()

    def new_database(self):
        """The URL of an empty database."""
        name = f"site_{next(self._numbers)}"
        self.sql(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._binaries / program, *arguments],
            cwd=self.folder,
            user=self._user,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

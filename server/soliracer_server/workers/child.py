"""A child process: it reads calls from stdin, and writes what comes of each to stdout.

Each message is a pickle after its length. An empty one from the child is a pulse, and one from
the parent ends the child in the ordinary way, so that what a job wrote to its own files is saved.
"""

import os
import pickle
import signal
import threading
import time
import traceback
from queue import SimpleQueue
from typing import BinaryIO, NamedTuple

LENGTH_BYTES = 4
PULSE_S = 0.2


class Failure(NamedTuple):
    """The answer to a call that raised."""

    traceback: str


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(LENGTH_BYTES) + message


class _Parent:
    pipe: BinaryIO
    told_at = 0.0

    def tell(self, message: bytes) -> None:
        try:
            self.pipe.write(framed(message))
            self.pipe.flush()
        except OSError:
            # The parent was killed, and `_read` has yet to notice.
            os._exit(0)
        self.told_at = time.monotonic()


_parent = _Parent()


def pulse() -> None:
    """For a job to say that it is getting on, which renews the parent's patience."""
    if time.monotonic() - _parent.told_at >= PULSE_S:
        _parent.tell(b"")


def main() -> None:
    # Ctrl-C reaches the whole process group. The parent hears it too, and ends its children.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Jobs may be users' code: it reads nothing, and prints to stderr.
    pipe, _parent.pipe = os.dup(0), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read, args=(pipe, calls), daemon=True).start()
    _parent.tell(b"")
    while call := calls.get():
        try:
            job, args = pickle.loads(call)
            _parent.tell(b"")
            answer = pickle.dumps(job(*args))
        except Exception:
            answer = pickle.dumps(Failure(traceback.format_exc()))
        _parent.tell(answer)


def _read(pipe: int, calls: SimpleQueue[bytes]) -> None:
    # Not through a buffered file: Python cannot exit while a thread is reading one.
    def read(count: int) -> bytes:
        data = b""
        while len(data) < count:
            # The pipe closes when the parent ends, even by kill -9. Leave, even from a loop.
            data += os.read(pipe, count - len(data)) or os._exit(0)
        return data

    while True:
        calls.put(read(int.from_bytes(read(LENGTH_BYTES))))

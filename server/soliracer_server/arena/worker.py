"""A worker process: an assignment on each line of stdin, an outcome on each line of stdout.

While a strategy keeps answering, the worker also writes empty lines, as a pulse. An empty line
on stdin ends it in the ordinary way, so that what a strategy writes to its own files is saved.
"""

import os
import signal
import threading
import time
from queue import SimpleQueue
from typing import BinaryIO

import msgspec

from .referee import Assignment, play_deal

PULSE_S = 0.2


def main() -> None:
    # Ctrl-C reaches the whole process group. The arena hears it too, and ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    assignments, outcomes = _private_pipes()
    lines: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read, args=(assignments, lines), daemon=True).start()
    sent_s = 0.0

    def send(line: bytes) -> None:
        nonlocal sent_s
        try:
            outcomes.write(line + b"\n")
            outcomes.flush()
        except OSError:
            # The arena was killed, and `_read` has yet to notice.
            os._exit(0)
        sent_s = time.monotonic()

    def pulse() -> None:
        if time.monotonic() - sent_s >= PULSE_S:
            send(b"")

    send(b"")
    while (line := lines.get()).strip():
        assignment = msgspec.json.decode(line, type=Assignment)
        send(msgspec.json.encode(play_deal(assignment, pulse)))


def _private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Take stdin and stdout away from the strategy: it reads nothing, and prints to stderr."""
    # Python cannot exit while a thread is reading a buffered file.
    pipes = os.fdopen(os.dup(0), "rb", buffering=0), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _read(assignments: BinaryIO, lines: SimpleQueue[bytes]) -> None:
    for line in assignments:
        lines.put(line)
    # The arena was killed. Leave even if the strategy is in an endless loop.
    os._exit(0)


if __name__ == "__main__":
    main()

"""A child process that requests wait for, but only so many of them."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..core.refusal import Refusal
from ..core.site import Site
from ..workers.worker import Worker


class Desk:
    """Each subclass has a process of its own, from `site.get`."""

    niceness: int
    when_full: str

    def __init__(self, site: Site) -> None:
        self._worker = Worker(self.niceness)
        self._waiting = 0
        site.closing.push_async_callback(self._worker.close)

    @contextmanager
    def place(self, most: int) -> Iterator[Worker]:
        if self._waiting >= most:
            raise Refusal("unavailable", self.when_full, retry_after_ms=500)
        self._waiting += 1
        try:
            yield self._worker
        finally:
            self._waiting -= 1

"""Whether the database takes writes."""

import asyncio
import time

from ..core.site import Site
from ..db.database import Unavailable

ANSWER_KEPT_S = 0.5
# A full disk can take the probe's small write and still refuse moves.
FAILED_COMMIT_COUNTS_S = 3.0


class Health:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._probing = asyncio.Lock()
        self._probed_at = float("-inf")
        self._writable = False

    async def problem(self) -> str | None:
        site = self._site
        if site.draining:
            return "The server is shutting down."
        async with self._probing:
            if time.monotonic() - self._probed_at > ANSWER_KEPT_S:
                self._writable = await self._probe()
                self._probed_at = time.monotonic()
        failed_at = site.commits.failed_at
        moves_fail = failed_at is not None and time.monotonic() - failed_at < FAILED_COMMIT_COUNTS_S
        return "The database is not taking writes." if moves_fail or not self._writable else None

    async def _probe(self) -> bool:
        try:
            async with self._site.db.transaction() as tx:
                await tx.execute("DELETE FROM health")
                await tx.execute("INSERT INTO health (checked_at) VALUES ($1)", self._site.now())
        except Unavailable:
            return False
        return True

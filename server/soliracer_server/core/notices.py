"""Telling every server, or those that hold a topic, of what a transaction did.

A notice is a row, written in that transaction. So none is lost with a connection to the
database, and none tells of what was rolled back.
"""

from __future__ import annotations

import asyncio
import logging
import time
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct
from websockets import CloseCode

from ..db.database import Transaction, Unavailable, fetch_count
from .peer import encode
from .topic_notices import TopicNotices

if TYPE_CHECKING:
    from .site import Site

log = logging.getLogger(__name__)

KEPT_S = 600
AT_ONCE = 500
# PostgreSQL numbers rows before their commit, so a lower id can appear after a higher one.
GAP_S = 60
MOST_GAPS = 1000


class Notice(Struct, frozen=True):
    """It holds ids, and never what a player typed, which an erase would have to find."""


class Notices:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._kinds = {kind.__name__: kind for each in site.features for kind in each.notices}
        self._newest: int | None = None
        self._gaps: dict[int, float] = {}
        self._read_at = time.monotonic()
        self._reading = asyncio.Lock()
        self.of_topics = TopicNotices(site, self._handle, GAP_S)

    async def publish(self, tx: Transaction, notice: Notice, topic: str | None = None) -> None:
        """With the `topic` of a race or a player, only the servers that hold it need to read it."""
        db, kind, body = self._site.db, type(notice).__name__, encode(notice).decode()
        if topic and db.is_networked:
            await self.of_topics.publish(tx, topic, kind, body)
            return
        sql = "INSERT INTO notices (sent_at, kind, body) VALUES ($1, $2, $3)"
        await tx.execute(sql, db.now(), kind, body)
        await tx.announce()
        tx.after_commit.append(lambda: self._site.chores.wake("notices"))

    async def start(self) -> None:
        self._newest = await fetch_count(self._site.db, "SELECT coalesce(max(id), 0) FROM notices")

    async def deliver(self) -> None:
        """Hand all that is committed to the features. After an outage, one may get it twice."""
        async with self._reading:
            while self._newest is not None and await self._deliver_some(self._newest):
                pass
        await self.of_topics.deliver()

    async def prune(self) -> None:
        # The newest stays, or SQLite would give out its id again.
        sql = "DELETE FROM notices WHERE sent_at < $1 AND id < (SELECT max(id) FROM notices)"
        before = self._site.db.now() - KEPT_S * 1000
        async with self._site.db.transaction() as tx:
            await tx.execute(sql, before)
            await tx.execute("DELETE FROM topic_notices WHERE sent_at < $1", before)

    async def _deliver_some(self, newest: int) -> bool:
        db, now = self._site.db, time.monotonic()
        self._gaps = {gap: until for gap, until in self._gaps.items() if until > now}
        sql = f"""SELECT id, kind, body FROM notices WHERE id {db.one_of("$2")}
            UNION ALL SELECT id, kind, body FROM notices WHERE id > $1
            ORDER BY id LIMIT {AT_ONCE}"""
        rows = await db.fetch(tuple[int, str, str], sql, newest, list(self._gaps))
        if now - self._read_at > KEPT_S / 2:
            for peer in self._site.peers:
                peer.socket.close(CloseCode.SERVICE_RESTART, "The server may have missed news.")
        self._read_at = now
        for number, kind, body in rows:
            await self._handle(kind, body)
            self._gaps.pop(number, None)
            skipped = range(max(newest + 1, number - MOST_GAPS), number)
            self._gaps.update(dict.fromkeys(skipped, now + GAP_S))
            self._newest = newest = max(newest, number)
        return len(rows) == AT_ONCE

    async def _handle(self, name: str, body: str) -> None:
        site, kind = self._site, self._kinds.get(name)
        for feature in site.features:
            if kind in feature.notices:
                assert kind is not None
                try:
                    await feature.notices[kind](site, msgspec.json.decode(body, type=kind))
                except Unavailable:
                    raise
                except Exception:
                    site.metrics.faults.inc()
                    log.exception("A notice of %s failed in %s", name, feature.name)

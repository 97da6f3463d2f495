"""Notices for only the servers that hold a topic, so that none reads all of a large site's.

The commit sends a word to each server that presence names. A word can be lost, and presence lags,
so a server also reads a topic once its presence there is stored, and all of them now and then.
"""

from __future__ import annotations

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from ..db.database import Transaction, Unavailable
from ..db.together import Together

if TYPE_CHECKING:
    from .site import Site
    from .topics import Topic

MARK = "@"
"""Begins a word of gossip which names a topic that has a notice."""


class TopicNotices:
    def __init__(
        self, site: Site, handle: Callable[[str, str], Awaitable[None]], late_s: int
    ) -> None:
        """A notice may be committed up to `late_s` after it was written."""
        self._site = site
        self._handle = handle
        self._late_ms = late_s * 1000
        self._held: WeakValueDictionary[str, Topic] = WeakValueDictionary()
        self._past = Together(self._read)
        self._due: set[str] = set()
        self._are_all_due = False
        self._since = site.db.now() - self._late_ms
        """All that is older has been handled."""
        self._reading = asyncio.Lock()

    async def publish(self, tx: Transaction, topic: str, kind: str, body: str) -> None:
        sql = "INSERT INTO topic_notices (topic, sent_at, kind, body) VALUES ($1, $2, $3, $4)"
        await tx.execute(sql, topic, self._site.db.now(), kind, body)
        if servers := await self._site.presence.other_servers(tx, topic):
            await tx.gossip(servers, MARK + topic)
        tx.after_commit.append(lambda: self.look_at([topic]))

    async def hold(self, topic: Topic) -> None:
        """Take the notices that are committed from now on, for as long as `topic` lasts."""
        if not self._site.db.is_networked or self._held.get(topic.name) is topic:
            return
        past = None
        # After an outage, a notice may come twice.
        with suppress(Unavailable):
            past = await self._past.get(topic.name)
        if self._held.get(topic.name) is not topic:
            self._held[topic.name], topic.handled = topic, tuple(past or ())
            self.look_at([topic.name])

    def look_at(self, topics: Iterable[str]) -> None:
        if held := [topic for topic in topics if topic in self._held]:
            self._due.update(held)
            self._site.chores.wake("topic notices")

    def hear(self, words: Collection[str] | None) -> None:
        """Of what `exchange_gossip` returned."""
        if words is not None:
            self.look_at(word.removeprefix(MARK) for word in words if word.startswith(MARK))
        elif self._site.db.is_networked:
            self._are_all_due = True
            self._site.chores.wake("topic notices")

    async def deliver(self) -> None:
        async with self._reading:
            now, are_all_due = self._site.db.now(), self._are_all_due
            due = set(self._held) if are_all_due else self._due
            self._due, self._are_all_due = set(), False
            try:
                if due:
                    await self._deliver(due)
            except BaseException:
                self._due |= due
                raise
            if are_all_due:
                self._since = max(self._since, now - self._late_ms)

    async def _deliver(self, due: set[str]) -> None:
        # Before the read, whose rows may be older than a topic that is taken up meanwhile.
        topics = {name: topic for name in due if (topic := self._held.get(name))}
        for name, notices in (await self._read(list(topics))).items():
            topic = topics[name]
            handled = set(topic.handled)
            try:
                for number, (kind, body) in notices.items():
                    if number not in handled:
                        await self._handle(kind, body)
                        handled.add(number)
            finally:
                topic.handled = tuple(handled.intersection(notices))

    async def _read(self, topics: list[str]) -> dict[str, dict[int, tuple[str, str]]]:
        """By topic and id, in order."""
        db = self._site.db
        sql = f"""SELECT topic, id, kind, body FROM topic_notices
            WHERE topic {db.one_of("$1")} AND sent_at > $2 ORDER BY id"""
        found: dict[str, dict[int, tuple[str, str]]] = defaultdict(dict)
        rows = await db.fetch(tuple[str, int, str, str], sql, topics, self._since)
        for topic, number, kind, body in rows:
            found[topic][number] = kind, body
        return found

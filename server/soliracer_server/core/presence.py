"""Who is online in a topic, on any server, and which servers hold it in memory.

Each server stores its own rows, in batches. One that has died cannot remove them, so the others
do once its heartbeat stops.
"""

import asyncio
import time
from collections.abc import Callable, Collection, Iterable
from contextlib import AsyncExitStack, suppress

from ..db.database import Database, Reader, Unavailable, fetch_texts
from . import limits
from .notices import Notice, Notices

ONLINE = "(SELECT topic, player, server FROM presence)"
"""For other features to join."""
HOLDER = ""
"""In place of a player: the server itself is there, and wants the topic's gossip."""
BEATS_PER_SILENCE = 3
# Moves wait for the transaction on SQLite.
ROWS_AT_ONCE = 500
LEAVE_S = 1


class ServerGone(Notice, frozen=True):
    """With all who were online there."""


class Presence:
    def __init__(self, db: Database, notices: Notices) -> None:
        self.server = db.server
        self.servers = 1
        """How many the site has, this one included."""
        self.rank = 0
        """Its place among them. Work that any could do is left to the first, unless it is late."""
        self.on_stored: list[Callable[[list[tuple[str, str]]], None]] = []
        """Each is told the topics and players of a batch, once other servers can read them."""
        self.watchers: list[Callable[[str, str], None]] = []
        """Each is told the topic and the player, when one comes or goes, on this server."""
        self._db = db
        self._notices = notices
        self._here: dict[str, set[str]] = {}
        self._leaving: dict[tuple[str, str], float] = {}
        self._unstored: set[tuple[str, str]] = set()
        self._beat_at = float("-inf")

    async def start(self, closing: AsyncExitStack) -> None:
        if not self._db.is_networked:
            # Its rows are from before a crash. A server that does share the file restores its own.
            for server in await fetch_texts(self._db, "SELECT id FROM servers"):
                await self._forget(server)
        closing.push_async_callback(self._leave)
        await self.store()

    async def _leave(self) -> None:
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(LEAVE_S):
                await self._forget(self.server)

    def note(self, topic: str, player: str, online: bool, linger_s: float = 0) -> None:
        """Someone who has gone still counts for `linger_s`, in which they may come back."""
        key = topic, player
        if online:
            self._leaving.pop(key, None)
        if online == (player in self.here(topic)):
            return
        if online:
            self._here.setdefault(topic, set()).add(player)
        elif linger_s:
            self._leaving.setdefault(key, time.monotonic() + linger_s)
            return
        else:
            self._leaving.pop(key, None)
            self._here[topic].remove(player)
            if not self._here[topic]:
                del self._here[topic]
        self._unstored.add(key)
        for watcher in self.watchers:
            watcher(topic, player)

    def here(self, topic: str) -> Collection[str]:
        return self._here.get(topic, ())

    async def elsewhere(self, topics: Iterable[str]) -> list[tuple[str, str, str]]:
        """The topic, the player or `HOLDER`, and the server."""
        sql = f"""SELECT topic, player, server FROM presence
            WHERE topic {self._db.one_of("$1")} AND server <> $2"""
        return await self._db.fetch(tuple[str, str, str], sql, list(topics), self.server)

    async def other_holders(self, topics: Iterable[str]) -> list[tuple[str, str]]:
        """The topic and the server."""
        sql = f"""SELECT topic, server FROM presence
            WHERE topic {self._db.one_of("$1")} AND player = $2 AND server <> $3"""
        return await self._db.fetch(tuple[str, str], sql, list(topics), HOLDER, self.server)

    async def other_servers(self, db: Reader, topic: str) -> list[str]:
        sql = "SELECT DISTINCT server FROM presence WHERE topic = $1 AND server <> $2"
        return await fetch_texts(db, sql, topic, self.server)

    async def online(self, db: Reader, topic: str) -> set[str]:
        """Another server's comings and goings take a moment to show."""
        sql = "SELECT player FROM presence WHERE topic = $1 AND server <> $2"
        return {*await fetch_texts(db, sql, topic, self.server), *self.here(topic)} - {HOLDER}

    async def store(self) -> None:
        now = time.monotonic()
        for topic, player in [key for key, until in self._leaving.items() if until <= now]:
            self.note(topic, player, False)
        if now - self._beat_at > limits.SERVER_SILENCE_S / BEATS_PER_SILENCE:
            await self._beat()
            self._beat_at = now
        while self._unstored:
            batch = [self._unstored.pop() for _ in range(min(len(self._unstored), ROWS_AT_ONCE))]
            try:
                await self._store_batch(batch)
            except BaseException:
                self._unstored.update(batch)
                raise

    async def _store_batch(self, batch: list[tuple[str, str]]) -> None:
        came = [(*key, self.server) for key in batch if key[1] in self.here(key[0])]
        went = [(*key, self.server) for key in batch if key[1] not in self.here(key[0])]
        async with self._db.transaction() as tx:
            await tx.execute_many(
                "INSERT INTO presence (topic, player, server) VALUES ($1, $2, $3) "
                "ON CONFLICT DO NOTHING",
                came,
            )
            await tx.execute_many(
                "DELETE FROM presence WHERE topic = $1 AND player = $2 AND server = $3", went
            )
        self._notices.of_topics.look_at(topic for topic, _, _ in came)
        for told in self.on_stored:
            told(batch)

    async def _beat(self) -> None:
        now = self._db.now()
        async with self._db.transaction() as tx:
            sql = "UPDATE servers SET seen_at = $2 WHERE id = $1"
            if not await tx.execute(sql, self.server, now):
                # It is new, or was taken for dead.
                await tx.execute("INSERT INTO servers VALUES ($1, $2)", self.server, now)
                self._unstored.update(
                    (topic, player) for topic, players in self._here.items() for player in players
                )
        since = now - limits.SERVER_SILENCE_S * 1000
        beats = await self._db.fetch(tuple[str, int], "SELECT id, seen_at FROM servers")
        silent = [server for server, seen_at in beats if seen_at < since]
        others = {server for server, _ in beats}.difference(silent, [self.server])
        self.servers, self.rank = len(others) + 1, sum(each < self.server for each in others)
        for server in silent:
            await self._forget(server, since)

    async def _forget(self, server: str, unless_seen_since: int = 2**62) -> None:
        async with self._db.transaction() as tx:
            sql = "DELETE FROM servers WHERE seen_at < $1 AND id = $2"
            if await tx.execute(sql, unless_seen_since, server):
                await tx.execute("DELETE FROM presence WHERE server = $1", server)
                await self._notices.publish(tx, ServerGone())

"""The workload on three servers. Most players go to their race's home, and now and then it dies."""

import asyncio
import os
from contextlib import AsyncExitStack
from zlib import crc32

import pytest
from websockets import ConnectionClosed

from soliracer_server.app.server import running
from tests.faults import checkers, workload

SERVERS = 3
AT_HOME = 0.7


class Player(workload.Player):
    async def act(self):
        await self._connect()
        try:
            await super().act()
        except (ConnectionError, ConnectionClosed):
            self.drop()


class World(workload.World):
    def __init__(self, db, seed):
        super().__init__(db, seed)
        self.servers, self._stacks = [], []

    def _home(self):
        return crc32(self.races[-1].encode()) % SERVERS if self.races else 0

    @property
    def server(self):
        is_at_home = self.rng.random() < AT_HOME
        return self.servers[self._home() if is_at_home else self.rng.randrange(SERVERS)]

    async def _start(self, stack):
        for _ in range(SERVERS):
            self._stacks.append(await stack.enter_async_context(AsyncExitStack()))
            self.servers.append(await self._stacks[-1].enter_async_context(running(self._settings)))

    def _clock_moved(self):
        for server in self.servers:
            server.site.chores.clock_moved()

    async def _restart(self, stack):
        """As a kill: in the middle of requests, and with no word to anybody."""
        place = self._home()
        site = self.servers[place].site
        for player in self.players:
            await player._connect()
        acts = asyncio.gather(*(player.act() for player in self.players))
        await asyncio.sleep(self.rng.choice((0, 0.001, 0.003)))
        site.db.exchange_gossip = site.presence._forget = site.presence.store = say_nothing
        for peer in site.peers:
            peer.socket.transport.abort()
        await acts
        await self._stacks[place].aclose()
        for player in self.players:
            player.drop()
        self.servers[place] = await self._stacks[place].enter_async_context(running(self._settings))


async def say_nothing(*_):
    pass


@pytest.mark.parametrize("seed", range(int(os.environ.get("SIMULATION_SEEDS", 1))))
async def test_the_promises_hold_away_from_home_and_when_it_dies(db, seed, monkeypatch, caplog):
    monkeypatch.setattr(workload, "ROUNDS", 50)
    monkeypatch.setattr(workload, "RESTARTS", 2)
    monkeypatch.setattr(workload, "Player", Player)
    world = World(db, seed)
    history = await world.run()
    assert world.replies.keys() == {"partial", "whole"}
    for checker in checkers.CHECKERS:
        checker(history)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    rows = [row for record in history.records.values() for row in record["players"]]
    assert sum(len(row["moves"]) for row in rows) > 30

"""The workload with players who replace their tokens and erase themselves in mid-game.

On PostgreSQL they come to either of two servers, whose gossip to each other is lost or late.
"""

import asyncio
import random
from collections import defaultdict
from contextlib import AsyncExitStack, suppress
from itertools import repeat

import pytest
from websockets import ConnectionClosed

from soliracer_server.app.server import running
from soliracer_server.db.postgres import PostgresDatabase
from tests.faults import checkers, workload
from tests.support.wire import Wire


class RestlessPlayer(workload.Player):
    async def act(self):
        await self._connect()
        chance = self.rng.random()
        has_moved = any(board["seq"] and board["legal"] for board in self.boards.values())
        if chance < 0.08:
            await self._replace_token()
        elif chance < 0.25 and has_moved and len(self.world.erased) < 3:
            await self._erase()
        else:
            await super().act()

    async def _replace_token(self):
        """Often the reply is lost, and it asks again with whichever token works."""
        old, new = self.token, self.rng.randbytes(16).hex()
        if self.rng.random() < 0.5:
            await self._send("replace_token", token=new)
            self.drop()
            while not await self._asks_again(old, new):
                await asyncio.sleep(0.01)
        else:
            assert (await self._ask("replace_token", token=new))["token"] == new
        self.token = new
        self.world.dead_tokens.append(old)

    async def _asks_again(self, old, new):
        for token in (old, new):
            wire = await Wire.open(self.world.server.ws_url)
            try:
                if (await wire.ask("hello", protocol=1, token=token))["type"] == "welcome":
                    return (await wire.ask("replace_token", token=new)).get("token") == new
            except (ConnectionError, ConnectionClosed):
                return False  # The first request got through meanwhile.
            finally:
                await wire.close()
        raise AssertionError("Neither token works.")

    async def _erase(self):
        with suppress(ConnectionError):
            assert (await self._ask("erase_me", player=self.id))["type"] == "ok"
        self.drop()
        self.world.dead_tokens.append(self.token)
        self.world.erased.add(self.id)
        self.token, self.last_move, self.boards = None, None, {}


class World(workload.World):
    """`server` is any one of them."""

    def __init__(self, db):
        super().__init__(db, seed=0)
        self.dead_tokens, self.erased = [], set()
        self._restarting = self.lasting = None
        if isinstance(db, str):
            # The other server is there throughout.
            self._outages_ms = repeat(0)

    @property
    def server(self):
        return self.rng.choice((self._restarting, self.lasting or self._restarting))

    @server.setter
    def server(self, server):
        self._restarting = server

    def serving(self):
        return running(self._settings)


@pytest.fixture
def bad_gossip(monkeypatch):
    exchange, rng, late = PostgresDatabase.exchange_gossip, random.Random(0), {}

    async def tell_late_or_never(db, gossip):
        sent, held, late[db] = defaultdict(list), late.get(db, {}), defaultdict(list)
        for server, words in (*held.items(), *gossip.items()):
            for word in words:
                rng.choice((sent[server], late[db][server], [])).append(word)
        return await exchange(db, sent)

    monkeypatch.setattr(PostgresDatabase, "exchange_gossip", tell_late_or_never)


async def test_no_game_is_spoiled_and_no_old_token_works(db, bad_gossip, monkeypatch, caplog):
    monkeypatch.setattr(workload, "ROUNDS", 36)
    monkeypatch.setattr(workload, "RESTARTS", 1)
    monkeypatch.setattr(workload, "Player", RestlessPlayer)
    world = World(db)
    async with AsyncExitStack() as stack:
        if isinstance(db, str):
            world.lasting = await stack.enter_async_context(world.serving())
        history = await world.run()
        server = world.lasting or await stack.enter_async_context(world.serving())
        wire = await Wire.open(server.ws_url)
        for token in world.dead_tokens:
            assert await wire.refused("hello", protocol=1, token=token) == "bad_token"
        await wire.close()
        for player in world.players:
            if player.token:
                wire = await Wire.open(server.ws_url, token=player.token)
                assert wire.player == player.id
                await wire.close()
    for checker in checkers.CHECKERS:
        checker(history)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]

    rows = [row for record in history.records.values() for row in record["players"]]
    erased = [row for row in rows if row["player"] in world.erased]
    assert {row["name"] for row in erased} == {"Erased player"}
    assert any(row["moves"] for row in erased)
    assert len(world.dead_tokens) > len(world.erased)

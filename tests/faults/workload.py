"""Seeded players who join, move, retry, drop out and outlast outages, on a clock that jumps.

It judges nothing: it writes down what was said, and when, for `checkers`.
"""

import asyncio
import json
import random
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import cycle
from typing import NamedTuple

from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from soliracer_server.races.outages import SURE_MS, Outages
from tests.support.vectors import random_rules
from tests.support.watching import eventually
from tests.support.wire import Wire, http_get

PLAYERS = 5
ROUNDS = 160
RESTARTS = 4
CURRENT_RACES = 3


class Said(NamedTuple):
    now: int
    player: str
    by_server: bool
    message: dict


@dataclass
class History:
    said: list[Said] = field(default_factory=list)
    records: dict[str, dict] = field(default_factory=dict)


class Player:
    def __init__(self, world, rng):
        self.world, self.rng = world, rng
        self.wire = self.token = self.id = self.last_move = None
        self.boards = {}

    def append(self, frame):
        """The player stands in for its wire's list of frames."""
        self._heard(json.loads(frame))

    def _heard(self, message):
        self.world.note(self.id, True, message)
        if message.get("type") == "board":
            self.boards[message["race"]] = message

    async def _send(self, type, **fields):
        self.world.note(self.id, False, {"type": type, **fields})
        return await self.wire.send(type, **fields)

    async def _ask(self, type, **fields):
        return await self.wire.reply_to(await self._send(type, **fields))

    async def _connect(self):
        if self.wire is None:
            url, lean = self.world.server.ws_url, self.rng.random() < 0.5
            self.wire = await Wire.open(url, "Player", token=self.token, lean=lean)
            self.id, self.token, self.wire.frames = self.wire.player, self.wire.token, self
            await self._retry()

    async def act(self):
        await self._connect()
        weights = {self._move: 70, self._enter: 12, self._retry: 6, self._pry: 6, self._resign: 1}
        await self.rng.choices(list(weights), list(weights.values()))[0]()

    def drop(self):
        if self.wire:
            self.wire.socket.transport.abort()
        self.wire = None

    async def create(self):
        await self._connect()
        rng, rules = self.rng, random_rules(self.rng)
        race = await self._ask(
            "create",
            game=rules.game,
            options=rules.options.as_dict(),
            mode=("live", "open")[len(self.world.races) % 2],
            tiebreak=rng.choice(("time", "moves")),
            countdown_s=rng.choice((0, 2)),
            time_limit_s=rng.randint(5, 20),
            closes_in_s=rng.randint(10, 30),
        )
        self.world.races.append(race["race"])

    def _race(self):
        return self.rng.choice(self.world.races[-CURRENT_RACES:])

    async def _enter(self):
        code = self._race()
        race = await self._ask("join", race=code)
        if race.get("mode") == "open" or race.get("player_count", 0) > 1:
            await self._ask("start", race=code)

    async def _move(self):
        boards = [board for board in self.boards.values() if board["legal"]]
        if not boards:
            return await self._enter()
        board = self.rng.choice(boards)
        scoring = [move for move in board["legal"] if move.endswith("-f")]
        moves = [self.rng.choice(scoring or board["legal"])]
        moves += self.rng.choices(([], ["u"], ["d"], ["t1-t2"]), (12, 1, 2, 1))[0]
        self.last_move = {"race": board["race"], "seq": board["seq"], "moves": moves}
        if self.rng.random() < 0.08:
            await self._send("move", **self.last_move)
            return self.drop()
        partials = self.wire.boards.partials
        reply = await self._ask("move", **self.last_move)
        if reply["type"] == "board":
            self.world.replies["partial" if self.wire.boards.partials > partials else "whole"] += 1
        elif reply["code"] in ("bad_seq", "not_running"):
            await self._ask("join", race=board["race"])
        return None

    async def _retry(self):
        if self.last_move:
            await self._ask("move", **self.last_move)

    async def _resign(self):
        await self._ask("resign", race=self._race())

    async def _pry(self):
        code, other = self._race(), self.rng.choice(self.world.players).id
        for type in ("watch", "table", "progress", "replay", "share", "history", "review", "hint"):
            await self._ask(type, race=code, player=other, limit=3)
        self._heard(await self.world.record(code))


class World:
    def __init__(self, db, seed):
        self.rng = random.Random(seed)
        self.now = 1_800_000_000_000
        self.history = History()
        self.races = []
        self.replies = Counter()
        """How many moves were answered with each kind of board."""
        self._outages_ms = cycle((8000, 500, 3000, 0))
        self.players = [Player(self, random.Random(self.rng.random())) for _ in range(PLAYERS)]
        self._settings = Settings(
            db=db, port=0, rate_limits=False, leagues=(), clock=lambda: self.now
        )

    def note(self, player, by_server, message):
        self.history.said.append(Said(self.now, player, by_server, message))

    async def record(self, code):
        return json.loads((await http_get(f"{self.server.url}/api/races/{code}/record"))[2])

    async def run(self):
        restart_rounds = self.rng.sample(range(ROUNDS), RESTARTS)
        async with AsyncExitStack() as stack:
            await self._start(stack)
            for number in range(ROUNDS):
                if number % 12 == 0:
                    await self.rng.choice(self.players).create()
                await asyncio.gather(self._tick(), *(player.act() for player in self.players))
                if number in restart_rounds:
                    await self._restart(stack)
            self.now += 24 * 3600 * 1000
            self._clock_moved()
            for code in self.races:
                self.history.records[code] = await eventually(lambda c=code: self._finished(c))
        return self.history

    async def _tick(self):
        """Time passes while requests are under way, and often lands just on a deadline."""
        await asyncio.sleep(self.rng.choice((0, 0.001, 0.003)))
        step = self.rng.randint(0, 900)
        ends = {board["ends_at"] for player in self.players for board in player.boards.values()}
        edges = [end + off for end in ends for off in (-1, 0) if end + off > self.now]
        self.now = min([self.now + step, *edges])
        self._clock_moved()

    async def _start(self, stack):
        self.server = await stack.enter_async_context(running(self._settings))

    def _clock_moved(self):
        self.server.site.chores.clock_moved()

    async def _restart(self, stack):
        # The beat that it would have made by now, had this clock not jumped.
        await self.server.site.get(Outages).catch_up(unless_sure_for_ms=SURE_MS)
        await stack.aclose()
        for player in self.players:
            player.drop()
        began_at, self.now = self.now, self.now + next(self._outages_ms)
        self.note(None, True, {"type": "outage", "began_at": began_at, "ended_at": self.now})
        await self._start(stack)

    async def _finished(self, code):
        record = await self.record(code)
        return "players" in record and record

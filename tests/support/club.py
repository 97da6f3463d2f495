"""A server in this process whose clock the test holds, and the players who come to it."""

from contextlib import AsyncExitStack
from datetime import datetime

from soliracer_engine import deal, rules_for
from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from soliracer_server.deals import store as deals
from soliracer_server.races.store import races
from tests.support.vectors import WINS
from tests.support.wire import Wire, get_json

KLONDIKE = WINS["klondike"]


def at(text):
    return int(datetime.fromisoformat(text).timestamp() * 1000)


def first_moves(vector, score):
    """The start of a known win, up to the move that makes `score`."""
    position = deal(vector["game"], vector["seed"])
    for count, move in enumerate(vector["moves"]):
        if position.view.score == score:
            return vector["moves"][:count]
        position = position.play(move)
    return vector["moves"]


class Club:
    def __init__(self, db):
        self.db = db
        self.server = None
        self.now = at("2026-03-10T12:00Z")
        self._stack = AsyncExitStack()

    @property
    def now(self):
        return self._now

    @now.setter
    def now(self, now):
        self._now = now
        if self.server:
            self.server.site.chores.clock_moved()

    async def start(self, **settings):
        settings = {"rate_limits": False, "leagues": (), **settings}
        serving = running(Settings(db=self.db, port=0, clock=lambda: self.now, **settings))
        self.server = await self._stack.enter_async_context(serving)

    async def stop(self):
        await self._stack.aclose()

    async def restart(self, **settings):
        await self.stop()
        await self.start(**settings)

    def wait(self, seconds):
        self.now += int(seconds * 1000)

    async def connect(self, name=None, **hello):
        wire = await Wire.open(self.server.ws_url, name, **hello)
        self._stack.push_async_callback(wire.close)
        return wire

    async def players(self, *names):
        return [await self.connect(name) for name in names]

    async def again(self, wire):
        """The same player on another connection."""
        return await self.connect(token=wire.token)

    async def lobby(self, host, *guests, **terms):
        """A live race on a Klondike deal with a known win, unless `terms` say otherwise."""
        terms = {"game": "klondike", "seed": KLONDIKE["seed"], "countdown_s": 0, **terms}
        code = (await host.ok("create", **terms))["race"]
        for guest in guests:
            await guest.ok("join", race=code)
        return code

    async def race(self, host, *guests, **terms):
        code = await self.lobby(host, *guests, **terms)
        await host.ok("start", race=code)
        for player in (host, *guests):
            await player.event("board", race=code, seq=0)
        return code

    async def record(self, code, query=""):
        return await get_json(f"{self.server.url}/api/races/{code}/record{query}")

    async def stored(self, code):
        """The race's row, secrets and all."""
        return await races.get(self.server.site.db, code)

    async def stock_known_deals(self, count=4):
        """Let Klondike leagues deal the known win, so that tests can choose their scores."""
        line = " ".join(KLONDIKE["moves"])
        async with self.server.site.db.transaction() as tx:
            for _ in range(count):
                await deals.add(tx, rules_for("klondike"), KLONDIKE["seed"], line)

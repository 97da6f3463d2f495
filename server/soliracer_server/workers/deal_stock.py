"""Keeping a few winnable deals ready for the rules in use: shuffle, solve, keep the wins."""

import asyncio
import time

from soliracer_engine import Rules

from ..logic.codes import new_secret
from ..logic.races import Deal
from ..metrics import Metrics
from ..refusal import Refusal
from ..store import deals
from ..store.database import Database, Transaction
from .jobs import FindWin
from .worker import Worker

STOCK = 3
CPU_S_PER_SEED = 1.0
WANTED_S = 600
MOST_WANTED = 32
NICENESS = 19
POLL_S = 0.1


def _not_ready() -> Refusal:
    return Refusal(
        "unavailable", "A winnable deal is being made: try again in a moment.", retry_after_ms=1000
    )


class DealStock:
    def __init__(self, db: Database, metrics: Metrics) -> None:
        self.worker = Worker(NICENESS)
        self._db = db
        self._metrics = metrics
        self._wanted_until: dict[Rules, float] = {}

    def want(self, rules: Rules) -> None:
        """Have the stock of `rules` filled, for the next few minutes."""
        if rules not in self._wanted_until and len(self._wanted_until) >= MOST_WANTED:
            del self._wanted_until[min(self._wanted_until, key=self._wanted_until.__getitem__)]
        self._wanted_until[rules] = time.monotonic() + WANTED_S

    async def require(self, rules: Rules, wait_s: float = 0) -> None:
        """Refuse with `unavailable` unless a deal is ready within `wait_s`."""
        self.want(rules)
        deadline = time.monotonic() + wait_s
        while deals.key(rules) not in await deals.counts(self._db):
            if time.monotonic() >= deadline:
                raise _not_ready()
            await asyncio.sleep(POLL_S)

    async def take(self, rules: Rules, wait_s: float) -> Deal:
        await self.require(rules, wait_s)
        async with self._db.transaction() as tx:
            return await self.take_in(tx, rules)

    async def take_in(self, tx: Transaction, rules: Rules) -> Deal:
        taken = await deals.take(tx, rules)
        if taken is None:
            raise _not_ready()
        return Deal(taken[0], solution=taken[1])

    async def refill(self) -> None:
        """Try seeds until every wanted stock is full. Empty stocks go first, and take turns."""
        while rules := await self._neediest():
            self._wanted_until[rules] = self._wanted_until.pop(rules)
            seed = new_secret()
            line = await self.worker.ask(FindWin(rules.game, rules.options, seed, CPU_S_PER_SEED))
            if line is not None:
                async with self._db.transaction() as tx:
                    await deals.add(tx, rules, seed, line)
                self._metrics.deals_found.inc()

    async def _neediest(self) -> Rules | None:
        if not self._wanted_until:
            return None
        counts, now = await deals.counts(self._db), time.monotonic()
        ready = {rules: counts.get(deals.key(rules), 0) for rules in self._wanted_until}
        self._wanted_until = {
            rules: until
            for rules, until in self._wanted_until.items()
            if until > now and ready[rules] < STOCK
        }
        return min(self._wanted_until, key=ready.__getitem__, default=None)

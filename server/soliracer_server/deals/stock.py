"""Keeping a few winnable deals ready for the rules in use: shuffle, solve, keep the wins."""

import asyncio
import time
from collections import Counter

from soliracer_engine import Rules

from ..core.codes import new_secret
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction
from ..workers.worker import Worker
from . import store as deals
from .solving import find_win

STOCK = 3
CPU_S_PER_SEED = 1.0
WANTED_S = 600
MOST_WANTED = 32
NICENESS = 19
POLL_S = 0.1
# This many seeds in a row without a win say that the rules are to blame.
HOPELESS_AFTER = 30


class DealStock:
    def __init__(self, site: Site) -> None:
        self._worker = Worker(NICENESS)
        site.closing.push_async_callback(self._worker.close)
        self._db = site.db
        self._metrics = site.metrics
        self._wanted_until: dict[Rules, float] = {}
        self._misses: Counter[Rules] = Counter()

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
                raise self._not_ready(rules)
            await asyncio.sleep(POLL_S)

    async def take(self, tx: Transaction, rules: Rules) -> tuple[str, str]:
        """A seed and its solution."""
        taken = await deals.take(tx, rules)
        if taken is None:
            raise self._not_ready(rules)
        return taken

    async def refill(self) -> None:
        """Try seeds until every wanted stock is full. Empty stocks go first, and take turns."""
        while rules := await self._neediest():
            self._wanted_until[rules] = self._wanted_until.pop(rules)
            seed = new_secret()
            line = await self._worker.run(find_win, rules.game, rules.options, seed, CPU_S_PER_SEED)
            self._misses[rules] = 0 if line else self._misses[rules] + 1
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
        self._misses = Counter({rules: self._misses[rules] for rules in self._wanted_until})
        return min(
            self._wanted_until,
            key=lambda rules: (self._misses[rules] >= HOPELESS_AFTER, ready[rules]),
            default=None,
        )

    def _not_ready(self, rules: Rules) -> Refusal:
        if (misses := self._misses[rules]) < HOPELESS_AFTER:
            message = "A winnable deal is being made: try again in a moment."
            return Refusal("unavailable", message, retry_after_ms=1000)
        message = f"No win was found in {misses} deals under these house rules: try easier ones."
        return Refusal("unavailable", message, retry_after_ms=5000)

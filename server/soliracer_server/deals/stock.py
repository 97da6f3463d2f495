"""Keeping a few winnable deals ready for the rules in use: shuffle, solve, keep the wins.

Dailies and cups' rounds are *scheduled*. They have deals reserved, which no other race can take.
"""

import asyncio
from contextlib import suppress

from soliracer_engine import Rules
from soliracer_engine.core import COMPILED

from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction
from ..workers.worker import Worker
from . import limits
from . import store as deals
from .solving import find_win
from .turns import Turns, Want

CHORE = "deals"
# Below the server, but not so low that a busy machine leaves a daily without its deal.
NICENESS = 10
# Each turn starts afresh, and a short one would never get to the end of a hard game.
TIMES_LONGER_IN_PYTHON = 6


class DealStock:
    def __init__(self, site: Site) -> None:
        self._worker = Worker(NICENESS)
        site.closing.push_async_callback(self._worker.close)
        self._site = site
        self._turns = Turns()
        self._next_news = asyncio.Event()

    def want(self, rules: Rules, asker: str | None = None, scheduled: bool = False) -> None:
        """Have the stock of `rules` filled for the next few minutes, in that player's turns."""
        if self._turns.add(Want(rules, asker, scheduled), self._site.now()):
            self._site.chores.wake(CHORE)

    async def require(
        self, rules: Rules, wait_s: float = 0, asker: str | None = None, scheduled: bool = False
    ) -> None:
        """Refuse with `unavailable` unless a deal is ready within `wait_s`."""
        self.want(rules, asker, scheduled)
        clock = asyncio.get_running_loop().time
        deadline, news = clock() + wait_s, self._next_news
        while not await deals.has(self._site.db, rules, scheduled):
            self._site.chores.wake(CHORE)
            if clock() >= deadline or self._turns.is_hopeless(rules):
                raise self._not_ready(rules)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await news.wait()
            news = self._next_news

    async def take(self, tx: Transaction, rules: Rules, scheduled: bool) -> tuple[str, str]:
        """A seed and its solution."""
        taken = await deals.take(tx, rules, scheduled)
        if taken is None:
            self._site.chores.wake(CHORE)
            raise self._not_ready(rules)
        tx.after_commit.append(lambda: self._site.chores.wake(CHORE))
        return taken

    async def refill(self) -> None:
        """Work until every wanted stock is full."""
        site, ready = self._site, None
        while self._turns.wants(site.now()):
            before, ready = ready, await deals.counts(site.db)
            # Another server may have added a deal too.
            if ready != before:
                self._tell_those_who_wait()
            if (want := self._turns.next(ready, site.now())) is None:
                break
            if want.scheduled and ready[want.rules.key, False]:
                async with site.db.transaction() as tx:
                    await deals.reserve(tx, want.rules)
            else:
                await self._take_turn(want)

    async def _take_turn(self, want: Want) -> None:
        cpu_s = limits.CPU_S_PER_TURN * (1 if COMPILED else TIMES_LONGER_IN_PYTHON)
        tried, win = await self._worker.run(find_win, want.rules, cpu_s)
        self._turns.note_turn(want, win is not None, tried, self._site.now())
        if win is not None:
            async with self._site.db.transaction() as tx:
                await deals.add(tx, want.rules, *win, reserved=want.scheduled)
            self._site.metrics.deals_found.inc()
        elif self._turns.is_hopeless(want.rules):
            self._tell_those_who_wait()

    def _tell_those_who_wait(self) -> None:
        self._next_news.set()
        self._next_news = asyncio.Event()

    def _not_ready(self, rules: Rules) -> Refusal:
        if not self._turns.is_hopeless(rules):
            return Refusal(
                "unavailable",
                "deal_being_made",
                "A winnable deal is being made: try again in a moment.",
                retry_after_ms=1000,
            )
        return Refusal(
            "unavailable",
            "no_winnable_deal",
            "No win was found in {deals:,} deals under these house rules: "
            "try easier ones, or a deal that need not be winnable.",
            retry_after_ms=5000,
            deals=self._turns.misses(rules).deals,
        )

"""Running cups unattended. Any server may do any of it, at any time."""

import logging
import time
from math import inf

from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Unavailable
from ..races.editing import editing as editing_race
from ..races.store import attempts, races
from . import lifecycle, limits
from . import store as cups
from .editing import editing
from .rows import CupRow

log = logging.getLogger(__name__)

DUE_AT_ONCE = 200
# Nothing announces that a deal is ready, or that the last who came to a round has ended.
LOOK_AGAIN_MS = 250
BROKEN_CUP_REST_S = 10.0
NO_DEAL_REST_S = 0.5
STOCKED_AHEAD_S = 3600
# After a restart, a round that is due waits for its players to reconnect.
REGROUP_S = 5
# From the deal of a round to which nobody has come, or from a restart.
EMPTY_ROUND_S = 20


class Schedule:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._resting_until: dict[str, float] = {}
        self._lacks_deal_since: dict[str, float] = {}
        self._all_came: set[str] = set()
        """The rounds that will finish as any race does."""

    async def attend(self) -> int | None:
        """Do what is due, and say when to look again."""
        site, now = self._site, self._site.now()
        real_now = time.monotonic()
        self._resting_until = {cup: at for cup, at in self._resting_until.items() if at > real_now}
        most = DUE_AT_ONCE + len(self._resting_until) + len(self._all_came)
        due = await cups.due(site.db, now, most)
        self._all_came &= {cup.race for cup in due}
        for cup_id in self._lacks_deal_since.keys() - {cup.id for cup in due if not cup.race}:
            del self._lacks_deal_since[cup_id]
        due = [cup for cup in due if cup.race not in self._all_came]
        for cup in due:
            if cup.id not in self._resting_until:
                await self._attend_safely(cup)
        next_due = await cups.next_due(site.db, now)
        return min(filter(None, [next_due, now + LOOK_AGAIN_MS if due else None]), default=None)

    async def _attend_safely(self, cup: CupRow) -> None:
        try:
            await (self._close_on_no_shows(cup.race) if cup.race else self._advance(cup))
        except Unavailable:
            raise
        except Refusal:  # Its winnable deal is being made.
            self._lacks_deal_since.setdefault(cup.id, time.monotonic())
            self._resting_until[cup.id] = time.monotonic() + NO_DEAL_REST_S
        except Exception:
            # One broken cup must neither hold up the others nor flood the log.
            self._resting_until[cup.id] = time.monotonic() + BROKEN_CUP_REST_S
            self._site.metrics.faults.inc()
            log.exception("Cup %s could not be advanced", cup.id)

    def _is_regrouping(self, since: int, wait_s: int) -> bool:
        site = self._site
        return since < site.started_at and site.now() < site.started_at + wait_s * 1000

    async def _advance(self, cup: CupRow) -> None:
        if self._is_regrouping(cup.created_at, REGROUP_S):
            return
        waited_s = time.monotonic() - self._lacks_deal_since.get(cup.id, inf)
        async with editing(self._site, cup.id) as edit:
            await lifecycle.advance(self._site, edit, any_deal=waited_s > limits.CUP_DEAL_WAIT_S)

    async def _close_on_no_shows(self, code: str) -> None:
        site = self._site
        race = await races.get(site.db, code)
        assert race is not None and race.starts_at is not None
        came, playing = await attempts.count_came(site.db, code)
        if came and await attempts.count_unended(site.db, code) == playing:
            self._all_came.add(code)
            return
        closes_at = race.starts_at + (lifecycle.NO_SHOW_S if came else EMPTY_ROUND_S) * 1000
        if playing or site.now() < closes_at or self._is_regrouping(race.created_at, EMPTY_ROUND_S):
            return
        async with editing_race(site, code) as edit:
            _, playing = await attempts.count_came(edit.tx, code)
            if not playing:
                await edit.time_out_absent()


async def stock_deals(site: Site) -> None:
    """A round under way counts as due, so the next one's deal is made while it is played."""
    for cup in await cups.winnable_due(site.db, site.now() + STOCKED_AHEAD_S * 1000):
        lifecycle.want_deal(site, cup)

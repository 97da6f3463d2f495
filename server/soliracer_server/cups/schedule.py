"""Running cups unattended. Any server may do any of it, at any time."""

import logging
import time

from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Unavailable
from ..races.editing import editing as editing_race
from ..races.store import attempts, races
from . import lifecycle
from . import store as cups
from .editing import editing
from .rows import CupRow

log = logging.getLogger(__name__)

DUE_PER_SWEEP = 200
BROKEN_CUP_REST_S = 10.0
NO_DEAL_REST_S = 0.5
STOCKED_AHEAD_S = 3600
# A schedule that has not reached the database for this long has had an outage.
OUTAGE_S = 10.0
# After an outage, a round that is due waits for its players to reconnect.
REGROUP_S = 5
# From the deal of a round to which nobody has come, or from the end of an outage.
EMPTY_ROUND_S = 20


class Schedule:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._awake_since = site.started_at
        self._swept_at = time.monotonic()
        self._resting_until: dict[str, float] = {}

    def awake_since(self) -> int:
        """The end of the last outage: of this server, or of its database."""
        if time.monotonic() - self._swept_at > OUTAGE_S:
            self._awake_since = self._site.now()
        return self._awake_since

    async def sweep(self) -> None:
        site, now = self._site, time.monotonic()
        self._resting_until = {cup: at for cup, at in self._resting_until.items() if at > now}
        due = await cups.due(site.db, site.now(), DUE_PER_SWEEP + len(self._resting_until))
        self._note_awake()
        for cup in due:
            if cup.id not in self._resting_until:
                await self._attend_safely(cup)
                self._note_awake()

    def _note_awake(self) -> None:
        self.awake_since()
        self._swept_at = time.monotonic()

    async def _attend_safely(self, cup: CupRow) -> None:
        try:
            await (self._close_on_no_shows(cup.race) if cup.race else self._advance(cup))
        except Unavailable:
            raise
        except Refusal:  # Its winnable deal is being made.
            self._resting_until[cup.id] = time.monotonic() + NO_DEAL_REST_S
        except Exception:
            # One broken cup must neither hold up the others nor flood the log.
            self._resting_until[cup.id] = time.monotonic() + BROKEN_CUP_REST_S
            self._site.metrics.faults.inc()
            log.exception("Cup %s could not be advanced", cup.id)

    async def _advance(self, cup: CupRow) -> None:
        site, awake_since = self._site, self.awake_since()
        if cup.created_at < awake_since and site.now() < awake_since + REGROUP_S * 1000:
            return
        async with editing(site, cup.id) as edit:
            await lifecycle.advance(site, edit)

    async def _close_on_no_shows(self, code: str) -> None:
        site, awake_since = self._site, self.awake_since()
        race = await races.get(site.db, code)
        assert race is not None and race.starts_at is not None
        if race.created_at < awake_since and site.now() < awake_since + EMPTY_ROUND_S * 1000:
            return
        came, playing = await attempts.count_came(site.db, code)
        if playing or (not came and site.now() < race.starts_at + EMPTY_ROUND_S * 1000):
            return
        async with editing_race(site, code) as edit:
            _, playing = await attempts.count_came(edit.tx, code)
            if not playing:
                await edit.time_out_absent()


async def stock_deals(site: Site) -> None:
    """A round under way counts as due, so the next one's deal is made while it is played."""
    for cup in await cups.winnable_due(site.db, site.now() + STOCKED_AHEAD_S * 1000):
        lifecycle.want_deal(site, cup)

"""Clocks stand still while no server can take a move.

While any clock runs, each server beats one row of the database. Whichever finds a gap since the
last beat stores it as an outage, and each race makes up for it in its next edit: so exactly once.
A server counts time only for a second after its own beat, and a shorter gap is no outage, so none
can time out a player, or stamp a move, across an outage that it has yet to hear of.
"""

import asyncio
import logging
import time

from ..core.site import Site
from ..db.database import Unavailable
from . import fair_play
from .store import attempts, outages
from .store.edit import RaceEdit
from .store.outages import Outage
from .store.rows import RaceRow

log = logging.getLogger(__name__)

BEAT_MS = 400
SURE_MS = 1000
# A server that has met no failure takes a shorter silence for being busy.
STALL_MS = 2000


def _real_now() -> int:
    """Not the monotonic clock, which stops while a laptop sleeps."""
    return int(time.time() * 1000)


class Outages:
    def __init__(self, site: Site) -> None:
        self.resumed_at = 0
        """When the last outage ended."""
        self._site = site
        self._sure_until = 0
        self._awake_at: int | None = None
        """When this server last knew that it could take a move, on the real clock."""
        self._has_failed = False
        self._beating: asyncio.Task[None] | None = None

    def now(self) -> int:
        """The time, as far as it is known to have run for the players."""
        return min(self._site.now(), self._sure_until)

    def is_owed(self, race: RaceRow) -> bool:
        return race.resumed_at < self.resumed_at and race.state != "finished"

    def is_sure_of(self, race: RaceRow, now: int) -> bool:
        return now < self._sure_until and race.resumed_at >= self.resumed_at

    async def keep_pulse(self) -> int | None:
        site = self._site
        try:
            if not await outages.any_clock_runs(site.db):
                self._awake_at = _real_now()
                return None
        except Unavailable:
            self._has_failed = True
            raise
        await self.catch_up(unless_sure_for_ms=SURE_MS - BEAT_MS // 2)
        return site.now() + BEAT_MS

    async def catch_up(self, unless_sure_for_ms: int = 0) -> None:
        """Beat if need be, so that `now` is the present. All who wait share one beat."""
        # A test's clock may stand still, or go back.
        is_recent = self._awake_at and _real_now() < self._awake_at + SURE_MS
        if not (is_recent and self._site.now() + unless_sure_for_ms < self._sure_until):
            if self._beating is None or self._beating.done():
                self._beating = asyncio.create_task(self._beat())
                self._beating.add_done_callback(lambda task: task.cancelled() or task.exception())
            await asyncio.shield(self._beating)

    async def _beat(self) -> None:
        site = self._site
        try:
            async with site.db.transaction() as tx:
                beat_at, resumed_at = await outages.lock_pulse(tx, site.now())
                now, real_now = site.now(), _real_now()
                lost_ms = self._lost_ms(now - max(beat_at, resumed_at), real_now)
                if lost_ms:
                    began_at = await outages.clocks_began(tx) or now
                    lost_ms = self._lost_ms(min(lost_ms, now - began_at), real_now)
                if lost_ms:
                    await outages.add(tx, now - lost_ms, now)
                    log.warning("No move could be taken for %.1f s", lost_ms / 1000)
                    resumed_at = now
                await outages.set_pulse(tx, now, resumed_at)
        except Unavailable:
            self._has_failed = True
            raise
        self.resumed_at, self._sure_until = resumed_at, now + SURE_MS
        self._awake_at, self._has_failed = real_now, False

    def _lost_ms(self, gap_ms: int, real_now: int) -> int:
        """A clock that jumps under a running server is no outage, and nor is an idle spell."""
        if self._awake_at is None:
            return gap_ms if gap_ms > SURE_MS else 0
        gap_ms = min(gap_ms, real_now - self._awake_at)
        return gap_ms if gap_ms > (SURE_MS if self._has_failed else STALL_MS) else 0

    async def make_up(self, edit: RaceEdit) -> None:
        """Move the race's clocks past every outage that it has yet to take in."""
        race = edit.race
        if self.is_owed(race):
            for outage in await outages.since(edit.tx, race.resumed_at):
                await (_stop_live_clock if race.mode == "live" else _stop_own_clocks)(edit, outage)
                race.resumed_at = outage.ended_at
            race.resumed_at = max(race.resumed_at, self.resumed_at)


async def _stop_live_clock(edit: RaceEdit, outage: Outage) -> None:
    """All of a live race moves, so that no delayed board gets ahead of those who still play."""
    race = edit.race
    if race.starts_at is None or race.closes_at is None or race.due_at is None:
        return
    began_at = max(outage.began_at, race.starts_at - race.countdown_s * 1000)
    lost_ms = outage.ended_at - began_at
    if lost_ms <= SURE_MS or race.closes_at <= began_at:
        return
    if race.state == "running":
        if await attempts.next_deadline(edit.tx, race.code) is None:
            return
        race.stood_ms += lost_ms
        await edit.delay_attempts(lost_ms, race.closes_at + lost_ms)
    race.starts_at += lost_ms
    race.closes_at += lost_ms
    race.due_at += lost_ms
    if race.rated and fair_play.outage_unrates(race.stood_ms):
        race.rated, race.unrated_by = False, "outage"


async def _stop_own_clocks(edit: RaceEdit, outage: Outage) -> None:
    """An open race's close stays, and no start or move may be pushed past it."""
    closes_at = edit.race.closes_at
    assert closes_at is not None
    lost_ms = min(outage.ended_at, closes_at - SURE_MS) - outage.began_at
    if lost_ms > 0:
        await edit.delay_attempts(lost_ms, closes_at, playing_at=outage.began_at)

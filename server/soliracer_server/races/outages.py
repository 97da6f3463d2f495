"""Clocks stand still while no server can take a move.

While any clock runs, a server beats one row of the database, and the others watch that it does.
Whichever finds a gap since the last beat stores it as an outage, and each race makes up for it in
its next edit: so exactly once. A server counts time only for a second after the last beat that it
knows of, and a shorter gap is no outage, so none can time out a player, or stamp a move, across an
outage that it has yet to hear of.
"""

import asyncio
import logging
import time

from ..core.site import Site
from ..db.database import Transaction, Unavailable
from . import fair_play
from .store import outages
from .store.edit import RaceEdit
from .store.outages import Delay, Outage
from .store.rows import RaceRow

log = logging.getLogger(__name__)

BEAT_MS = 400
SURE_MS = 1000
# A server that has met no failure takes a shorter silence for being busy.
STALL_MS = 2000
# How long after another server's beat this one looks again, and beats if none has followed.
WATCH_MS = 600
FAILED_MOVE_S = 3
# Clocks run again meanwhile, so any further races wait for their next edit.
OWED_AT_START = 2000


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
        self._has_failed = self._clocks_run = False
        self._own_beat_at = 0
        self._beating: asyncio.Task[None] | None = None

    def now(self) -> int:
        """The time, as far as it is known to have run for the players."""
        return min(self._site.now(), self._sure_until)

    def is_owed(self, race: RaceRow) -> bool:
        return race.resumed_at < self.resumed_at and race.state != "finished"

    def is_sure_of(self, race: RaceRow, now: int) -> bool:
        return now < self._sure_until and race.resumed_at >= self.resumed_at

    async def keep_pulse(self) -> int | None:
        site, asked_at = self._site, _real_now()
        try:
            pulse = await outages.pulse_if_needed(site.db)
        except Unavailable:
            self._has_failed = True
            raise
        are_first_clocks, self._clocks_run = not self._clocks_run, pulse is not None
        if pulse is None:
            self._awake_at, self._has_failed = asked_at, False
            return None
        if are_first_clocks and site.presence.servers > 1:
            # An idle server must watch too, or it would take this one's death for an outage.
            async with site.db.transaction() as tx:
                await tx.announce()
        beat_at, resumed_at = pulse
        if beat_at > self._own_beat_at and 0 <= site.now() - beat_at < WATCH_MS:
            self.resumed_at = max(self.resumed_at, resumed_at)
            self._sure_until = max(self._sure_until, beat_at + SURE_MS)
            self._awake_at, self._has_failed = asked_at, False
            return beat_at + WATCH_MS
        failed_at = site.commits.failed_at
        if failed_at is not None and time.monotonic() < failed_at + FAILED_MOVE_S:
            # A full disk, or a lock, can refuse every move and still take a beat.
            self._has_failed = True
        else:
            await self.catch_up(unless_sure_for_ms=SURE_MS - BEAT_MS // 2)
        return site.now() + BEAT_MS

    async def catch_up(self, unless_sure_for_ms: int = 0) -> None:
        """Beat if need be, so that `now` is the present. All who wait share one beat."""
        # A test's clock may stand still, or go back.
        is_recent = self._awake_at and _real_now() < self._awake_at + SURE_MS
        asked_at = self._site.now()
        if not (is_recent and asked_at + unless_sure_for_ms < self._sure_until):
            await self._share_beat()
            # One that was already under way may have read the clock long before.
            if self._sure_until <= asked_at:
                await self._share_beat()

    async def _share_beat(self) -> None:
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
        self.resumed_at, self._sure_until, self._own_beat_at = resumed_at, now + SURE_MS, now
        self._awake_at, self._has_failed = real_now, False

    def _lost_ms(self, gap_ms: int, real_now: int) -> int:
        """A clock that jumps under a running server is no outage, and nor is an idle spell."""
        if self._awake_at is None:
            return gap_ms if gap_ms > SURE_MS else 0
        gap_ms = min(gap_ms, real_now - self._awake_at)
        return gap_ms if gap_ms > (SURE_MS if self._has_failed else STALL_MS) else 0

    async def start(self) -> None:
        """After an outage, all races make up for it at once: an edit of each would take long."""
        await self.catch_up()
        if self.resumed_at:
            async with self._site.db.transaction() as tx:
                owed = await outages.lock_owed_races(tx, self.resumed_at, OWED_AT_START)
                await self._make_up_all(tx, owed)
                await outages.save_clocks(tx, owed)

    async def make_up(self, edit: RaceEdit) -> None:
        """Move the race's clocks past every outage that it has yet to take in."""
        if self.is_owed(edit.race):
            await self._make_up_all(edit.tx, [edit.race])

    async def _make_up_all(self, tx: Transaction, races: list[RaceRow]) -> None:
        if not races:
            return
        resumed_at, delays = self.resumed_at, []
        past = await outages.since(tx, min(race.resumed_at for race in races))
        in_play = await outages.in_play(tx, [race.code for race in races])
        for race in races:
            stop = _stop_live_clock if race.mode == "live" else _stop_own_clocks
            for outage in (each for each in past if each.ended_at > race.resumed_at):
                is_timed = race.state == "waiting" or race.code in in_play
                if is_timed and (delay := stop(race, outage)):
                    delays.append(delay)
                race.resumed_at = outage.ended_at
            race.resumed_at = max(race.resumed_at, resumed_at)
        await outages.delay_attempts(tx, delays)


def _stop_live_clock(race: RaceRow, outage: Outage) -> Delay | None:
    """All of a live race moves, so that no delayed board gets ahead of those who still play."""
    if race.starts_at is None or race.closes_at is None or race.due_at is None:
        return None
    began_at = max(outage.began_at, race.starts_at - race.countdown_s * 1000)
    lost_ms = outage.ended_at - began_at
    if lost_ms <= SURE_MS or race.closes_at <= began_at:
        return None
    race.starts_at += lost_ms
    race.closes_at += lost_ms
    race.due_at += lost_ms
    if race.state != "running":
        return None
    race.stood_ms += lost_ms
    if race.rated and fair_play.outage_unrates(race.stood_ms):
        race.rated, race.unrated_by = False, "outage"
    return Delay(race.code, race.revision + 1, lost_ms, race.closes_at, playing_at=0)


def _stop_own_clocks(race: RaceRow, outage: Outage) -> Delay | None:
    """An open race's close stays, and no start or move may be pushed past it."""
    assert race.closes_at is not None
    lost_ms = min(outage.ended_at, race.closes_at - SURE_MS) - outage.began_at
    if lost_ms <= 0:
        return None
    return Delay(race.code, race.revision + 1, lost_ms, race.closes_at, outage.began_at)

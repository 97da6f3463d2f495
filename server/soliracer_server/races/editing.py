"""The one way to change a race: lock it, let time act, make the change, commit, tell everyone."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import copy
from functools import partial

from soliracer_client.protocol.common import RaceState

from ..core import limits
from ..core.site import Site
from ..db.database import Transaction
from . import lifecycle, twins
from .hooks import race_finished
from .live.exchange import Exchange
from .live.room import Room
from .live.rooms import Rooms
from .outages import BEAT_MS, Outages
from .store import attempts, origins
from .store.edit import RaceEdit
from .store.rows import RaceRow

log = logging.getLogger(__name__)

# Moves wait for the transaction on SQLite, so a daily's close is cut into several.
TIME_OUTS_AT_ONCE = 50
# For the moves that waited during one of those to get in before the next.
BETWEEN_EDITS_S = 0.01


@asynccontextmanager
async def editing(site: Site, code: str) -> AsyncIterator[RaceEdit]:
    """In a transaction of its own. Afterwards, this server's room shows the change."""
    await site.get(Outages).catch_up()
    async with site.shared.transaction(code) as tx, editing_in(site, tx, code) as edit:
        yield edit
    await site.get(Rooms).catch_up_with(edit.race)


@asynccontextmanager
async def editing_in(site: Site, tx: Transaction, code: str) -> AsyncIterator[RaceEdit]:
    """As part of a larger transaction. Rooms show the change a moment after its commit."""
    edit = await RaceEdit.lock(tx, code)
    race, before = edit.race, copy(edit.race)
    await site.get(Outages).make_up(edit)
    if lifecycle.is_due(race, site.now()):
        await _apply_due_changes(site, edit)
    yield edit
    await _apply_due_changes(site, edit)
    if race.state == "finished" != before.state:
        await site.run(race_finished, edit)
        await origins.forget(tx, code)
    elif race.rated and race.state != "finished" and race.player_count < before.player_count:
        await twins.mark_twins(edit)
    await edit.save()
    if race.revision != before.revision:
        tx.after_commit.append(partial(_announce, site, race, before.state))


def _announce(site: Site, race: RaceRow, state_before: RaceState) -> None:
    site.get(Exchange).note_edit(race.code)
    wake_for(site, race)
    if race.state != state_before:
        log.info("Race %s is %s (players: %d)", race.code, race.state, race.player_count)
        if race.ended_by:
            site.metrics.races_finished.labels(race.ended_by).inc()


def wake_for(site: Site, race: RaceRow) -> None:
    if race.due_at is not None:
        site.chores.wake("deadlines", race.due_at)
        if race.starts_at is not None:
            site.chores.wake("pulse", site.now() + BEAT_MS)


async def settle(site: Site, code: str) -> bool:
    """Make whatever change is due, as any server may at any time. True if more is due."""
    async with editing(site, code) as edit:
        pass
    return lifecycle.is_due(edit.race, site.now())


def needs_settling(site: Site, room: Room) -> bool:
    race = room.race
    if race.relaxed:
        # No sweep looks for one whose server died between its last move and its finish.
        return lifecycle.is_due(race, site.now()) or room.is_played_out
    return lifecycle.is_due(race, site.now()) or site.get(Outages).is_owed(race)


async def settle_fully(site: Site, room: Room) -> None:
    """Wait until nothing is due. Of all who wait, one does the work."""
    if needs_settling(site, room):
        async with room.settling:
            while needs_settling(site, room):
                if await settle(site, room.code):
                    await asyncio.sleep(BETWEEN_EDITS_S)


async def _apply_due_changes(site: Site, edit: RaceEdit) -> None:
    race, now = edit.race, site.get(Outages).now()
    if race.relaxed and race.state == "running":
        await _review_relaxed(edit, site.now())
    if race.due_at is None:
        return
    if race.due_at <= now:
        if race.starts_at is None:
            lifecycle.finish(race, "expiry", race.due_at)
            return
        if race.state == "waiting":
            race.state = "running"
            await edit.begin_everyone()
        most = TIME_OUTS_AT_ONCE if race.mode == "open" else limits.PLAYERS_PER_LIVE_RACE
        await edit.time_out(now, most)
    if race.state != "running":
        return
    ends_by_itself = race.mode == "live" and not race.allows.has_host
    idle_at = await idle_from(edit) if ends_by_itself else None
    if idle_at is not None and idle_at <= now:
        await edit.time_out_idle()
    lifecycle.review_running(race, await attempts.next_deadline(edit.tx, race.code), site.now())
    if idle_at is not None and race.due_at is not None and now < idle_at < race.due_at:
        race.due_at = idle_at


async def _review_relaxed(edit: RaceEdit, now: int) -> None:
    """Store the deadline that its last move earned, and finish it if it has ended or lapsed."""
    race = edit.race
    attempt = await attempts.lock_only(edit.tx, race.code)
    deadline = race.deadline_of(attempt)
    await edit.set_deadline(attempt.player, deadline)
    if attempt.ended:
        lifecycle.finish(race, "players", now)
    elif deadline <= now:
        await edit.time_out(now, 1)
        lifecycle.finish(race, "clock", deadline)


async def idle_from(edit: RaceEdit) -> int | None:
    """When a live race counts as idle, unless somebody moves first. None if no person plays."""
    last = await attempts.last_activity(edit.tx, edit.race.code)
    return None if last is None else last + limits.IDLE_S * 1000

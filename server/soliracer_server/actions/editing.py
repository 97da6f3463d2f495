"""The one way to change a race: lock it, let time act, make the change, commit, tell everyone."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from .. import limits
from ..live.room import Room
from ..logic import races
from ..site import Site
from ..store import attempts
from ..store.race_edit import RaceEdit

log = logging.getLogger(__name__)

# Moves wait for the transaction on SQLite, so a daily's close is cut into several.
TIME_OUTS_AT_ONCE = 50
# For the moves that waited during one of those to get in before the next.
BETWEEN_EDITS_S = 0.01


@asynccontextmanager
async def editing(site: Site, code: str) -> AsyncIterator[RaceEdit]:
    async with site.db.transaction() as tx:
        edit = await RaceEdit.lock(tx, code)
        race, state, revision = edit.race, edit.race.state, edit.race.revision
        if races.is_due(race, site.now()):
            await _let_time_act(edit, site.now())
        yield edit
        await _let_time_act(edit, site.now())
        await edit.save()
    if race.state != state:
        log.info("Race %s is %s (players: %d)", code, race.state, race.player_count)
        if race.ended_by:
            site.metrics.races_finished.labels(race.ended_by).inc()
    room = site.rooms.loaded(code)
    if race.revision != revision or (room and room.race.revision != revision):
        await site.rooms.note_edit(code)


async def settle(site: Site, code: str) -> bool:
    """Make whatever change is due, as any server may at any time. True if more is due."""
    async with editing(site, code) as edit:
        pass
    return races.is_due(edit.race, site.now())


async def settle_fully(site: Site, room: Room) -> None:
    """Wait until nothing is due. Of all who wait, one does the work."""
    if room.is_due(site.now()):
        async with room.settling:
            while room.is_due(site.now()):
                if await settle(site, room.code):
                    await asyncio.sleep(BETWEEN_EDITS_S)


async def _let_time_act(edit: RaceEdit, now: int) -> None:
    race = edit.race
    if race.due_at is None:
        return
    if race.due_at <= now:
        if race.starts_at is None:
            races.finish(race, "expiry", race.due_at)
            return
        if race.state == "waiting":
            race.state = "running"
            await edit.begin_everyone()
        most = TIME_OUTS_AT_ONCE if race.mode == "open" else limits.PLAYERS_PER_LIVE_RACE
        await edit.time_out(now, most)
    if race.state == "running":
        races.review_running(race, await attempts.next_deadline(edit.tx, race.code), now)

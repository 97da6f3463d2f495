"""Starting quick races, with those who are still there."""

from ..core.limits import AWAY_S
from ..core.site import Site
from ..core.topics import player_topic
from ..db.database import Transaction
from ..house_bots.seating import seat_to_start
from ..races import lifecycle
from ..races.editing import editing
from ..races.store import attempts
from ..races.store.edit import RaceEdit
from . import pairing, store
from .pairing import Lobby

STARTING = "quick races"
LOOK_EVERY_MS = 500
"""While somebody waits, to see who has left."""


class Starter:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._found_seats = False

    async def expect_seat(self, tx: Transaction) -> None:
        """Every server looks for as long as anybody waits, so only the first to wait wakes them."""
        chores, at = self._site.chores, self._site.now() + LOOK_EVERY_MS
        if await store.is_anybody_waiting(tx):
            tx.after_commit.append(lambda: chores.wake(STARTING, at + _wait_ms(self._site)))
        else:
            await chores.wake_everywhere(tx, STARTING, at)

    async def look(self) -> int | None:
        site = self._site
        seats = await store.waiting(site.db)
        # Once more after the last has gone: a seat that counted on them may be yet to commit.
        looks_again, self._found_seats = self._found_seats or bool(seats), bool(seats)
        await _start_due_lobbies(site, seats)
        return site.now() + LOOK_EVERY_MS + _wait_ms(site) if looks_again else None


def _wait_ms(site: Site) -> int:
    """Each server gives those before it a second, so that only one edits a lobby."""
    return site.presence.rank * 1000


async def _start_due_lobbies(site: Site, seats: list[tuple[pairing.Seat, bool]]) -> None:
    now, wait_ms = site.now(), _wait_ms(site)
    left = {seat.race for seat, has_left in seats if has_left and not wait_ms}
    failure = None
    for lobby in pairing.lobbies(seat for seat, _ in seats):
        if lobby[0].race in left or pairing.starts_at(lobby) + wait_ms <= now:
            try:
                async with editing(site, lobby[0].race) as edit:
                    await _review(site, edit)
            except Exception as error:  # One lobby must not hold up the later ones.
                failure = failure or error
    if failure:
        raise failure


async def _review(site: Site, edit: RaceEdit) -> None:
    race, now = edit.race, site.now()
    if race.state != "waiting":
        await store.end_wait(edit.tx, race.code)
        return
    lobby = await store.of_race(edit.tx, race.code)
    if race.starts_at is None and _is_due(lobby, now):
        present = await _present(site, edit, lobby)
        # After a restart, everyone needs a moment to come back.
        if present != lobby and now < site.started_at + AWAY_S * 1000:
            return
        for seat in set(lobby).difference(present):
            await edit.remove(seat.player, "left")
        lobby = present
    await store.keep_only(edit.tx, race.code, [seat.player for seat in lobby])
    if race.starts_at is None:
        await store.note_room(edit.tx, race.code)
    if not lobby:
        lifecycle.finish(race, "expiry", now)
    # One who is left alone in the countdown gets opponents too.
    elif race.starts_at is not None or _is_due(lobby, now):
        await _seat_house_bots(site, edit, lobby)
        if race.player_count > 1:
            lifecycle.start_countdown(race, now)


def _is_due(lobby: Lobby, now: int) -> bool:
    return bool(lobby) and pairing.starts_at(lobby) <= now


async def _present(site: Site, edit: RaceEdit, lobby: Lobby) -> list[pairing.Seat]:
    """A race takes a while to call a player gone, so ask also whether they are connected."""
    following = await site.presence.online(edit.tx, edit.race.code)
    return [
        seat
        for seat in lobby
        if seat.player in following
        and await site.presence.online(edit.tx, player_topic(seat.player))
    ]


async def _seat_house_bots(site: Site, edit: RaceEdit, lobby: Lobby) -> None:
    levels = pairing.house_opponents(edit.race.game, lobby)
    if levels and not await attempts.house_seats(edit.tx, edit.race.code):
        await seat_to_start(site, edit, levels)

"""What only a cup's organiser may do. Each request can be sent again, to no further effect."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from soliracer_client.protocol import replies, requests

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction
from ..leagues import store as leagues
from ..leagues.consequences import note, rehearse
from ..leagues.editing import give_up
from ..players import store as players
from ..races.editing import editing_in as editing_race
from ..races.store import races
from . import entering, lifecycle, limits, timing
from . import store as cups
from .access import find_cup, organises
from .editing import CupEdit, editing, editing_in, take_turn
from .rows import CupRow
from .tables import cup_message

# After a pause, players get this long to come back to their screens, or the break if shorter.
RESUME_S = 10


async def _own_cup(site: Site, peer: Peer, typed: str) -> CupRow:
    cup = await find_cup(site, peer.visitor(), typed)
    if not await organises(site.db, cup, peer.player.id):
        raise Refusal(
            "not_allowed", "not_cup_organiser", "Only the organiser of a cup can do that."
        )
    return cup


@asynccontextmanager
async def organising(site: Site, peer: Peer, typed: str) -> AsyncIterator[CupEdit]:
    cup = await _own_cup(site, peer, typed)
    take_turn(site, peer.player.id)
    async with editing(site, cup.id) as edit:
        yield edit


async def consequences(
    site: Site, peer: Peer, request: requests.GetCupConsequences
) -> replies.Consequences:
    if request.of == "leave_cup":
        cup, player = await find_cup(site, peer.visitor(), request.cup), peer.player.id
    else:
        cup, player = await _own_cup(site, peer, request.cup), codes.read_id(request.player or "")

    async def act(tx: Transaction) -> None:
        if request.of == "stop_series":
            await _stop_series(site, tx, cup)
        elif request.of == "cancel_cup":
            async with editing_in(site, tx, cup.id) as edit:
                await _cancel(site, edit)
        else:
            await races.get(tx, cup.race or "", lock=True)  # A race is locked before its cup.
            async with editing_in(site, tx, cup.id) as edit:
                leaves = request.of == "leave_cup"
                await (entering.withdraw(edit, player) if leaves else _remove(edit, player))
            if cup.race:
                async with editing_race(site, tx, cup.race) as race_edit:
                    await give_up(race_edit, player, site.now())

    return await rehearse(site, peer.player.id, act)


def check_waiting(cup: CupRow) -> None:
    if cup.state == "cancelled":
        raise entering.was_cancelled()
    if cup.state != "waiting":
        raise Refusal(
            "not_allowed",
            "cup_started",
            "This cup has started, so it can no longer be changed or cancelled.",
        )


async def cancel_cup(site: Site, peer: Peer, request: requests.CancelCup) -> replies.Cup:
    async with organising(site, peer, request.cup) as edit:
        await _cancel(site, edit)
    return await cup_message(site, edit.cup, peer.player.id)


async def _cancel(site: Site, edit: CupEdit) -> None:
    if edit.cup.state != "cancelled":
        check_waiting(edit.cup)
        await lifecycle.cancel(site, edit, "organiser")


async def start_cup(site: Site, peer: Peer, request: requests.StartCup) -> replies.Cup:
    async with organising(site, peer, request.cup) as edit:
        cup, now = edit.cup, site.now()
        if request.round > cup.opened and cup.state != "finished":
            if cup.state != "running":
                check_waiting(cup)
                if not cup.player_count:
                    raise Refusal("not_allowed", "cup_empty", "Nobody has entered this cup yet.")
                cup.starts_at = min(cup.starts_at, now)
            if cup.race or request.round > cup.opened + 1:
                raise Refusal(
                    "not_allowed",
                    "round_not_next",
                    "Round {round} is not the next to open.",
                    round=request.round,
                )
            cup.due_at = now
            await lifecycle.advance(site, edit)
    return await cup_message(site, edit.cup, peer.player.id)


async def pause_cup(site: Site, peer: Peer, request: requests.PauseCup) -> replies.Cup:
    async with organising(site, peer, request.cup) as edit:
        cup, now = edit.cup, site.now()
        if cup.paused != request.paused:
            if cup.state != "running":
                raise Refusal(
                    "not_allowed", "cup_not_running", "Only a cup that is running can be paused."
                )
            cup.paused = request.paused
            if cup.next_round_at is not None:
                soonest = now + min(cup.break_s, RESUME_S) * 1000
                timing.set_next_round(cup, max(cup.next_round_at, soonest), now)
    return await cup_message(site, edit.cup, peer.player.id)


async def stop_series(site: Site, peer: Peer, request: requests.StopSeries) -> replies.Cup:
    cup = await _own_cup(site, peer, request.cup)
    take_turn(site, peer.player.id)
    async with site.db.transaction() as tx:
        cup = await _stop_series(site, tx, cup)
    return await cup_message(site, cup, peer.player.id)


async def _stop_series(site: Site, tx: Transaction, last: CupRow) -> CupRow:
    # Under the league's lock, since this holds two of its cups, as its end does.
    await leagues.get(tx, last.league or "", lock=True)
    newest: str | None = (await cups.newest_in_series(tx, last)).id
    # If that starts meanwhile, its successor is still found.
    while newest:
        async with editing_in(site, tx, newest) as edit:
            cup, newest = edit.cup, edit.cup.next_cup
            repeated, cup.repeat = cup.repeat, None
            if repeated and cup.state == "waiting" and cup.id != last.id:
                await lifecycle.cancel(site, edit, "series_stopped")
    if repeated:
        note("no_further_cup", "No further cup is scheduled, and their dates leave the calendars.")
    async with editing_in(site, tx, last.id) as edit:
        edit.cup.repeat = None
        if not edit.cup.is_over:
            note("last_of_series", "This cup is still played, as the last of its series.")
    return edit.cup


async def list_entrants(
    site: Site, peer: Peer, request: requests.GetCupEntrants
) -> replies.CupEntrants:
    cup = await _own_cup(site, peer, request.cup)
    return replies.CupEntrants(
        cup=cup.id,
        entrants=[
            replies.CupEntrant(player=each.player, name=each.name, bot=each.bot, entry=each.entry)
            for each in await cups.entrants(site.db, cup.id)
        ],
    )


async def remove_entrant(site: Site, peer: Peer, request: requests.RemoveEntrant) -> replies.Cup:
    player = codes.read_id(request.player)
    async with organising(site, peer, request.cup) as edit:
        await _remove(edit, player, request.remove)
    if request.remove:
        await entering.leave_round(site, edit.cup, player)
    return await cup_message(site, edit.cup, peer.player.id)


async def _remove(edit: CupEdit, player: str, remove: bool = True) -> None:
    entrant = await cups.entrant(edit.tx, edit.cup.id, player)
    if entrant is None:
        raise Refusal("not_found", "not_in_cup", "That player has not entered this cup.")
    if entrant.removed == remove:
        return
    if not remove and await players.barred_among(edit.tx, [player]):
        raise Refusal(
            "not_allowed",
            "entrant_banned",
            "That player has been banned from this server, or erased.",
        )
    if remove and await cups.count_removed(edit.tx, edit.cup.id) >= limits.REMOVED_PER_CUP:
        raise Refusal(
            "full",
            "too_many_removed",
            "A cup has at most {most:,} removed entrants.",
            most=limits.REMOVED_PER_CUP,
        )
    await (entering.remove if remove else entering.readmit)(edit, entrant)
    await lifecycle.note_correction(edit)

"""What only a cup's organiser may do. Each request can be sent again, to no further effect."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from soliracer_client.protocol import replies, requests

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from . import entering, lifecycle, timing
from . import store as cups
from .access import find_cup, organises
from .editing import CupEdit, editing
from .handlers import cup_message
from .rows import CupRow

# After a pause, players get this long to come back to their screens, or the break if shorter.
RESUME_S = 10


async def _own_cup(site: Site, peer: Peer, typed: str) -> CupRow:
    cup = await find_cup(site, peer.visitor(), typed)
    if not await organises(site.db, cup, peer.player.id):
        raise Refusal("not_allowed", "Only the organiser of a cup can do that.")
    return cup


@asynccontextmanager
async def organising(site: Site, peer: Peer, typed: str) -> AsyncIterator[CupEdit]:
    async with editing(site, (await _own_cup(site, peer, typed)).id) as edit:
        yield edit


def check_waiting(cup: CupRow, done: str) -> None:
    if cup.state == "cancelled":
        raise Refusal("not_allowed", "This cup was cancelled.")
    if cup.state != "waiting":
        raise Refusal("not_allowed", f"A cup cannot be {done} once it has started.")


async def cancel_cup(site: Site, peer: Peer, request: requests.CancelCup) -> replies.Cup:
    async with organising(site, peer, request.cup) as edit:
        if edit.cup.state != "cancelled":
            check_waiting(edit.cup, "cancelled")
            await lifecycle.cancel(site, edit)
    return await cup_message(site, edit.cup, peer)


async def start_cup(site: Site, peer: Peer, request: requests.StartCup) -> replies.Cup:
    async with organising(site, peer, request.cup) as edit:
        cup, now = edit.cup, site.now()
        if request.round > cup.opened and cup.state != "finished":
            if cup.state != "running":
                check_waiting(cup, "started")
                if not cup.player_count:
                    raise Refusal("not_allowed", "Nobody has entered this cup yet.")
                cup.starts_at = min(cup.starts_at, now)
            if cup.race or request.round > cup.opened + 1:
                raise Refusal("not_allowed", f"Round {request.round} is not the next to open.")
            cup.due_at = now
            await lifecycle.advance(site, edit)
    return await cup_message(site, edit.cup, peer)


async def pause_cup(site: Site, peer: Peer, request: requests.PauseCup) -> replies.Cup:
    async with organising(site, peer, request.cup) as edit:
        cup, now = edit.cup, site.now()
        if cup.paused != request.paused:
            if cup.state != "running":
                raise Refusal("not_allowed", "Only a cup that is running can be paused.")
            cup.paused = request.paused
            if cup.next_round_at is not None:
                soonest = now + min(cup.break_s, RESUME_S) * 1000
                timing.set_next_round(cup, max(cup.next_round_at, soonest), now)
    return await cup_message(site, edit.cup, peer)


async def stop_series(site: Site, peer: Peer, request: requests.StopSeries) -> replies.Cup:
    async with organising(site, peer, request.cup) as edit:
        last = edit.cup
        last.repeat = None
    # One at a time: if a cup starts meanwhile, its successor is still found.
    following = last.next_cup
    while following:
        async with editing(site, following) as edit:
            edit.cup.repeat = None
            if edit.cup.state == "waiting":
                await lifecycle.cancel(site, edit)
        following = edit.cup.next_cup
    return await cup_message(site, last, peer)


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
        entrant = await cups.entrant(edit.tx, edit.cup.id, player)
        if entrant is None:
            raise Refusal("not_found", "That player has not entered this cup.")
        if entrant.removed != request.remove:
            await (entering.remove if request.remove else entering.readmit)(edit, entrant)
            edit.players.append(player)
            await lifecycle.note_correction(edit)
    if request.remove:
        await entering.leave_round(site, edit.cup, player)
    return await cup_message(site, edit.cup, peer)

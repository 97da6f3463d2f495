"""Ending a race before its time, and striking an entry from one."""

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Race

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from . import lifecycle
from .access import find_room
from .editing import editing, idle_from
from .hooks import entry_voided, is_referee
from .store import attempts
from .store.edit import RaceEdit
from .store.rows import RaceRow


async def end(site: Site, peer: Peer, request: requests.End) -> Race:
    me = peer.player.id
    room = await find_room(site, peer.visitor(), request.race)
    async with editing(site, room.code) as edit:
        await (_end_live if edit.race.mode == "live" else _close_early)(site, edit, me)
    return room.race_message(me)


async def _end_live(site: Site, edit: RaceEdit, player: str) -> None:
    race, own = edit.race, await attempts.get(edit.tx, edit.race.code, player)
    if not lifecycle.has_hosts_powers(race, player) and not (own and own.ended and not own.removed):
        raise Refusal(
            "not_allowed",
            "may_not_end_race",
            "Only the host, or a player who has finished, can end a race.",
        )
    if race.state == "waiting" or race.closes_at is None:
        raise Refusal("not_running", "race_not_started", "This race has not started.")
    if race.state == "finished":
        return
    idle_at, now = await idle_from(edit), site.now()
    if idle_at is not None and (wait_ms := idle_at - now) > 0:
        raise Refusal(
            "not_allowed",
            "race_not_idle",
            "A race can be ended only once everyone still playing has been idle for two minutes.",
            retry_after_ms=wait_ms,
        )
    # In a rated race, cutting a house bot short would be a way to beat it. It hurries instead.
    await edit.time_out_idle(house_too=not race.rated)
    if await attempts.next_deadline(edit.tx, race.code) is None:
        lifecycle.finish(race, "host", now)


async def _close_early(site: Site, edit: RaceEdit, player: str) -> None:
    race = edit.race
    lifecycle.check_host(race, player)
    if race.state == "finished":
        return
    if await attempts.count_unended(edit.tx, race.code):
        raise Refusal(
            "not_allowed",
            "challenge_not_played_out",
            "An open race runs until its close, or until everyone in it has played.",
        )
    lifecycle.finish(race, "host", site.now())


async def referees(site: Site, race: RaceRow, player: str) -> bool:
    return race.allows.refereed and any(await site.run(is_referee, race, player))


async def void(site: Site, peer: Peer, request: requests.Void) -> Race:
    room = await find_room(site, peer.visitor(), request.race)
    if not await referees(site, room.race, peer.player.id):
        raise Refusal(
            "not_allowed",
            "not_referee",
            "Only the organiser of a league or a cup can void an entry.",
        )
    async with editing(site, room.code) as edit:
        await void_entry(site, edit, codes.read_id(request.player), request.void)
    return room.race_message(peer.player.id)


async def void_entry(site: Site, edit: RaceEdit, player: str, void: bool = True) -> None:
    attempt = await attempts.get(edit.tx, edit.race.code, player)
    if attempt is None:
        raise Refusal("not_found", "no_entry_to_void", "That player has no entry in this race.")
    is_voided = attempt.removed == "voided"
    if void and not is_voided:
        await edit.suspend(player)
        await edit.remove(player, "voided")
    elif is_voided and not void:
        await edit.restore(player)
        if edit.race.state == "running":
            await edit.resume(player, site.now())
    elif attempt.second_look and not void:
        await edit.set_second_look(player, False)
    else:
        return
    await site.run(entry_voided, edit, player, void)

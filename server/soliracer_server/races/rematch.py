"""The same terms again, on a new deal."""

from soliracer_client.protocol import requests
from soliracer_client.protocol.common import TOP_ROWS
from soliracer_client.protocol.replies import Race

from ..core.limits import Rate
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..deals.choosing import DealChoice
from ..players.speech import may_address
from . import lifecycle
from .access import check_can_follow, find_room, follow
from .creating import creating, wait_for_deal
from .editing import editing
from .hooks import rematch_created
from .lobby import check_not_kicked_before, check_not_muted, enter, join_room, resume
from .store.rows import RaceRow

WAITS = Rate(per_s=0.1, burst=10)


async def rematch(site: Site, peer: Peer, request: requests.Rematch) -> Race:
    me = peer.player.id
    room = await find_room(site, peer.visitor(), request.race)
    old, has_played = room.race, room.leaderboard.entry(me) is not None
    if old.state != "finished":
        raise Refusal(
            "not_allowed", "rematch_too_early", "A rematch must wait until this race has finished."
        )
    if not old.allows.has_rematch:
        raise Refusal("not_allowed", "no_rematch", "A daily or a cup's round has no rematch.")
    if old.relaxed and not has_played:
        lifecycle.check_entry(old, None, site.now())
    # A host who only watched goes on watching.
    watches = not has_played and lifecycle.has_hosts_powers(old, me)
    # Anybody with its code could have sat down in a lobby that expired.
    if not (has_played or watches or old.rematch or _has_expired(old)):
        raise Refusal(
            "not_allowed",
            "rematch_needs_player",
            "Only the players of a race can ask for its rematch.",
        )
    while True:
        if room.race.rematch is None:
            await _create(site, peer, room.race, not watches)
        assert room.race.rematch is not None
        room = await find_room(site, peer.visitor(), room.race.rematch)
        if not _has_expired(room.race):
            break
    if watches and lifecycle.has_hosts_powers(room.race, me):
        return await resume(site, peer, room)
    return await join_room(site, peer, room)


def _has_expired(race: RaceRow) -> bool:
    return race.ended_by == "expiry" and race.allows.has_host


async def _create(site: Site, peer: Peer, old: RaceRow, plays: bool) -> None:
    check_can_follow(peer)
    choice = DealChoice(winnable=old.solution is not None and old.grade is None, grade=old.grade)
    await wait_for_deal(site, peer, old.rules, choice)
    async with editing(site, old.code) as edit:
        if edit.race.rematch is not None:
            return
        race = lifecycle.rematch_of(old, site.now())
        race.creator = race.host = peer.player.id
        async with creating(site, edit.tx, race, choice) as new:
            if plays:
                await enter(site, new, peer.player)
            await site.run(rematch_created, old, new)
        edit.race.rematch = race.code


async def await_rematch(site: Site, peer: Peer, request: requests.AwaitRematch) -> Race:
    me = peer.player.id
    room = await find_room(site, peer.visitor(), request.race)
    race, late = room.race, room.leaderboard.late
    if race.kind != "friends" or race.state == "waiting":
        raise Refusal(
            "not_allowed",
            "nothing_to_await",
            "Only a friends' race that has started can be waited for.",
        )
    if request.waiting:
        if me not in late and len(late) >= TOP_ROWS:
            raise Refusal(
                "full",
                "rematch_queue_full",
                "Too many wait for this rematch. Join it when it opens.",
            )
        if me not in late:
            await may_address(site, me)
            # Each comes to every follower as a whole `race`.
            site.throttle(WAITS, "waits for a rematch").take(me)
        await follow(site, peer, room)
        # So that they are online by the time that the others hear of them.
        site.presence.note(room.name, me, online=True)
    if request.waiting != (me in late):
        async with editing(site, room.code) as edit:
            # It shows a name to all, and the host cannot remove it.
            if request.waiting:
                await check_not_kicked_before(edit, me)
                await check_not_muted(site, edit, me)
            await edit.await_rematch(peer.player, request.waiting)
    return room.race_message(me)

"""The same terms again, on a new deal."""

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Race

from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..deals.choosing import DealChoice
from . import lifecycle
from .access import check_can_follow, find_room
from .creating import creating, wait_for_deal
from .editing import editing
from .hooks import rematch_created
from .lobby import join_room, resume
from .store.rows import RaceRow


async def rematch(site: Site, peer: Peer, request: requests.Rematch) -> Race:
    me = peer.player.id
    room = await find_room(site, peer.visitor(), request.race)
    old, has_played = room.race, room.leaderboard.entry(me) is not None
    if old.state != "finished":
        raise Refusal("not_allowed", "A rematch must wait until this race has finished.")
    if old.allows.no_rematch:
        raise Refusal("not_allowed", old.allows.no_rematch)
    if old.rematch is None:
        if not has_played and not lifecycle.has_hosts_powers(old, me):
            raise Refusal("not_allowed", "Only the players of a race can ask for its rematch.")
        await _create(site, peer, old, has_played)
    assert room.race.rematch is not None
    new = await find_room(site, peer.visitor(), room.race.rematch)
    if not has_played and all(lifecycle.has_hosts_powers(each, me) for each in (old, new.race)):
        # A host who only watched goes on watching.
        return await resume(site, peer, new)
    return await join_room(site, peer, new)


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
                await new.enter(peer.player)
            await site.run(rematch_created, old, new)
        edit.race.rematch = race.code

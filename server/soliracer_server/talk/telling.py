"""Sending a chat's news to this server's followers of its race or cup."""

from collections.abc import Collection

from soliracer_client.protocol.common import Event
from soliracer_client.protocol.replies import ChatChanged, Unsaid

from ..core.peer import Peer, encode
from ..core.site import Site
from ..cups import store as cups
from ..cups.followers import Followers
from ..races.hooks import outsiders
from ..races.live.rooms import Rooms
from ..workers.turns import in_turns
from . import lines
from .lines import LineDeleted, LineSaid
from .order import OrderChanged
from .places import Place


async def tell_line(site: Site, notice: LineSaid) -> None:
    if line := await lines.get(site.db, notice.line):
        await _send(site, Place.from_key(line.place), line.message())


async def tell_deletion(site: Site, notice: LineDeleted) -> None:
    place = Place.from_key(notice.place)
    await _send(site, place, Unsaid(race=place.race, cup=place.cup, line=notice.line))


async def tell_order(site: Site, notice: OrderChanged) -> None:
    places = [Place.from_key(notice.place)]
    if places[0].cup and (cup := await cups.get(site.db, places[0].cup)) and cup.race:
        places.append(Place(race=cup.race))
    for place in places:
        await _send(site, place, ChatChanged(race=place.race, cup=place.cup))


async def _send(site: Site, place: Place, event: Event) -> None:
    frame = encode(event)
    async for peer in in_turns(await _audience(site, place)):
        peer.send_event(frame)


async def _audience(site: Site, place: Place) -> Collection[Peer]:
    if place.cup:
        cup = await cups.get(site.db, place.cup)
        return await site.get(Followers).audience(cup) if cup else ()
    room = site.get(Rooms).loaded(place.race or "")
    if room is None:
        return ()
    links = dict(room.followers)
    # One who has lost their place or their link goes on following a race that had finished.
    for peers in await site.run(outsiders, room.race, links) if room.race.private else ():
        for peer in peers:
            links.pop(peer, None)
    return list(links)

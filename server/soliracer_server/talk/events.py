"""Sending a chat's news to this server's followers of its race or cup."""

from collections.abc import Collection

from soliracer_client.protocol.common import Event
from soliracer_client.protocol.replies import ChatChanged, Unsaid

from ..core.peer import Peer, encode
from ..core.site import Site
from ..cups import store as cups
from ..cups.followers import Followers
from ..players.speech import blocked_by, blockers_of
from ..races.hooks import outsiders
from ..races.live.rooms import Rooms
from ..races.store import attempts, races
from ..workers.turns import in_turns
from . import holding, lines
from .lines import ChatAltered, LineDeleted, LineSaid
from .mutes import is_on
from .places import Place, ruled_from


async def tell_line(site: Site, notice: LineSaid) -> None:
    place = Place.from_key(notice.place)
    # First, so that a server which holds nobody from this race asks the database nothing.
    audience = await _audience(site, place)
    if not audience or (line := await lines.get(site.db, notice.line)) is None:
        return
    blockers, race = await blockers_of(site.db, line.player), await holding.rated_race(site, place)
    playing = await attempts.playing_in(site.db, race) if race else set()
    frame = encode(line.message())
    async for peer in in_turns(audience):
        reader = peer.player.id
        if race and reader in playing and holding.is_held(line, reader):
            site.get(holding.HeldLines).owe(race, place, reader, line.number)
        elif reader not in blockers:
            peer.send_event(frame)


async def tell_held_lines(site: Site) -> int | None:
    for place, owed in await site.get(holding.HeldLines).due():
        peers = [peer for peer in await _audience(site, place) if peer.player.id in owed]
        if not peers:
            continue
        race = await races.get(site.db, place.race) if place.race else None
        rules = ruled_from(race) if race else place
        recent = await lines.recent(site, place, rules) if await is_on(site.db, rules) else []
        frames = [(line, encode(line.message())) for line in recent]
        changed = encode(ChatChanged(race=place.race, cup=place.cup))
        # The next round of a cup may have begun.
        now_on = await holding.rated_race(site, place)
        playing = await attempts.playing_in(site.db, now_on) if now_on else set()
        async for peer in in_turns(peers):
            reader = peer.player.id
            if now_on and reader in playing:
                site.get(holding.HeldLines).owe(now_on, place, reader, owed[reader])
                continue
            blocked = await blocked_by(site.db, reader)
            lacking = [
                frame
                for line, frame in frames
                if line.number >= owed[reader]
                and holding.is_held(line, reader)
                and line.player not in blocked
            ]
            peer.send_events([*lacking, changed])
    return site.get(holding.HeldLines).next_look()


async def tell_deletion(site: Site, notice: LineDeleted) -> None:
    place = Place.from_key(notice.place)
    await _send(site, place, Unsaid(race=place.race, cup=place.cup, line=notice.line))


async def tell_change(site: Site, notice: ChatAltered) -> None:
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

"""Finding the race that somebody names, if they may see it, and following it."""

from ..core import limits
from ..core.codes import read_race_code
from ..core.peer import Peer, Visitor
from ..core.refusal import Refusal
from ..core.site import Site
from ..core.topics import player_topic
from . import fair_play, twins
from .editing import editing, settle_fully
from .hooks import check_viewer, outsiders
from .live.room import Room
from .live.rooms import Rooms
from .store import attempts
from .store.rows import RaceRow


async def find_room(site: Site, who: Visitor, typed: str) -> Room:
    code = read_race_code(typed)
    race = await site.get(Rooms).stored_races.get(code)
    wrong_codes = site.throttle(limits.WRONG_CODES_PER_ADDRESS, "wrong codes from your address")
    try:
        wrong_codes.check(who.address)
    except Refusal:
        # A neighbour's guessing must not shut anybody out of their own race, or the daily.
        is_known = race is not None and (race.kind == "daily" or race.host == who.player)
        if not is_known and not await attempts.get(site.db, code, who.player):
            raise
    if race is None:
        wrong_codes.spend(who.address)
        raise Refusal(
            "not_found",
            "no_such_race",
            "There is no race with the code {typed!r}.",
            typed=typed.strip()[:20],
        )
    if race.private:
        await site.run(check_viewer, race, who)
    return await open_room(site, race)


async def open_room(site: Site, race: RaceRow) -> Room:
    room = await site.get(Rooms).open(race)
    await settle_fully(site, room)
    return room


def followed_rooms(peer: Peer) -> list[Room]:
    return [topic for topic in peer.topics.values() if isinstance(topic, Room)]


def check_can_follow(peer: Peer, code: str | None = None) -> None:
    """Check that the connection can follow one more race. It lets go of those that are over."""
    if code in peer.topics:
        return
    # The newest stays, so that its rematch is still heard of.
    for room in [room for room in followed_rooms(peer) if room.race.state == "finished"][:-1]:
        room.drop_follower(peer)
    # Relaxed games never stand in the way of a race. A move follows its game again.
    relaxed = [room for room in followed_rooms(peer) if room.race.relaxed]
    if relaxed and len(followed_rooms(peer)) >= limits.RACES_PER_CONNECTION:
        relaxed[0].drop_follower(peer)
    if len(followed_rooms(peer)) >= limits.RACES_PER_CONNECTION:
        raise Refusal(
            "full",
            "following_too_many_races",
            "A connection follows at most {most} races: unwatch one.",
            most=limits.RACES_PER_CONNECTION,
        )


async def follow(site: Site, peer: Peer, room: Room, link: str | None = None) -> None:
    check_can_follow(peer, room.code)
    await _look_for_twins(site, peer, room)
    attempt = room.leaderboard.entry(peer.player.id)
    if room.race.rated and attempt and fair_play.comes_late(attempt, site.now()):
        async with editing(site, room.code) as edit:
            await edit.mark_late(attempt.player)
    room.add_follower(peer, link)
    # A removal since `find_room` has not found this follower.
    if room.race.private and any(await site.run(outsiders, room.race, {peer: link})):
        room.drop_follower(peer)


async def _look_for_twins(site: Site, peer: Peer, room: Room) -> None:
    """Before a follower can be sent a board."""
    race, me = room.race, peer.player.id
    attempt, origin = room.leaderboard.entry(me), site.get(twins.Twins).hash_of(peer)
    room.facing_second_look.discard(me)
    if origin is None or race.state == "finished":
        return
    if race.rated and attempt and not attempt.dealt:
        async with editing(site, race.code) as edit:
            await twins.note_seat(edit, me, origin)
    may_start = race.is_public_daily and not (attempt and attempt.started_at)
    if may_start and await twins.faces_second_look(site.db, race, me, origin):
        room.facing_second_look.add(me)


async def note_connected_seats(site: Site, notice: twins.SeatsFilled) -> None:
    """So that twins are known before either is dealt in, whichever comes to the race first."""
    origins = {}
    for attempt in await attempts.of_race(site.db, notice.race):
        topic = site.topics.get(player_topic(attempt.player))
        for peer in topic.followers if topic else ():
            if origin := site.get(twins.Twins).hash_of(peer):
                origins[attempt.player] = origin
    if origins:
        async with editing(site, notice.race) as edit:
            await twins.note_seats(edit, origins)

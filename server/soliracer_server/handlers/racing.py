"""From the start to the finish."""

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Board, Race
from soliracer_engine.notation import parse_move

from .. import limits
from ..actions import playing
from ..actions.access import find_room, follow, make_way, visitor
from ..actions.creating import check_house_bots_can_start
from ..actions.editing import editing
from ..live.peer import Peer
from ..live.room import Room
from ..logic import races
from ..refusal import Refusal
from ..site import Site
from ..store import attempts
from .lobby import enter, resume


async def start(site: Site, peer: Peer, request: requests.Start) -> Race:
    me = peer.player.id
    room = await find_room(site, visitor(peer), request.race)
    make_way(peer, room.code)
    async with editing(site, room.code) as edit:
        race, now = edit.race, site.now()
        if race.mode == "live":
            races.check_host(race, me, "start the race")
            if race.starts_at is None:
                await check_house_bots_can_start(edit)
            races.start_countdown(race, now)
        else:
            await enter(edit, peer, now)
            attempt = await attempts.get(edit.tx, race.code, me)
            if attempt and attempt.status == "waiting":
                races.check_not_over(race, now)
                await edit.begin(me, now, races.attempt_deadline(race, now))
    return await resume(site, peer, room)


async def _own_room(site: Site, peer: Peer, code: str) -> Room:
    """A player may move on a new connection without joining again, and so follows the race."""
    room = await find_room(site, visitor(peer), code)
    if room.table.entry(peer.player.id):
        follow(peer, room)
    return room


async def move(site: Site, peer: Peer, request: requests.Move) -> Board:
    moves = [parse_move(move) for move in request.moves]
    room = peer.rooms.get(request.race) or await _own_room(site, peer, request.race)
    return await playing.play(site, room, peer.player.id, request.seq, moves)


async def resign(site: Site, peer: Peer, request: requests.Resign) -> Board:
    room = await _own_room(site, peer, request.race)
    return await playing.resign(site, room, peer.player.id)


async def end(site: Site, peer: Peer, request: requests.End) -> Race:
    me = peer.player.id
    room = await find_room(site, visitor(peer), request.race)
    async with editing(site, room.code) as edit:
        race = edit.race
        races.check_host(race, me, "end the race")
        if race.mode != "live":
            raise Refusal("not_allowed", "An open race runs until its close.")
        if race.state == "waiting" or race.closes_at is None:
            raise Refusal("not_running", "This race has not started.")
        if race.state == "running":
            races.check_everyone_idle(await attempts.last_activity(edit.tx, race.code), site.now())
            await edit.time_out(race.closes_at, limits.PLAYERS_PER_LIVE_RACE)
            races.finish(race, "host", site.now())
    return room.race_message(me)

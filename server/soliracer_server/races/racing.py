"""Starting, moving and resigning."""

from functools import partial

from soliracer_client.protocol import requests
from soliracer_client.protocol.lean import PartialBoard
from soliracer_client.protocol.replies import Board, Race
from soliracer_engine.moves import parse_move

from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..net.budgets import Budgets
from . import lifecycle, relaxed, twins
from .access import check_can_follow, find_room, follow
from .editing import editing
from .hooks import race_starting
from .live.room import Room
from .lobby import enter, resume
from .moves import playing
from .store import attempts
from .store.edit import RaceEdit


async def start(site: Site, peer: Peer, request: requests.Start) -> Race:
    me = peer.player.id
    room = await find_room(site, peer.visitor(), request.race)
    check_can_follow(peer, room.code)
    async with editing(site, room.code) as edit:
        race, now = edit.race, site.now()
        if race.mode == "live":
            await _check_may_start(site, edit, me)
            if race.starts_at is None:
                await site.run(race_starting, edit)
            lifecycle.start_countdown(race, now)
        else:
            await enter(site, edit, peer.player)
            attempt = await attempts.get(edit.tx, race.code, me)
            if attempt and attempt.status == "waiting":
                lifecycle.check_not_over(race, now)
                await edit.begin(me, now, lifecycle.attempt_deadline(race, now))
                if race.is_public_daily and (origin := site.get(twins.Twins).hash_of(peer)):
                    await twins.note_start(edit, me, origin)
    return await resume(site, peer, room)


async def _check_may_start(site: Site, edit: RaceEdit, player: str) -> None:
    race = edit.race
    if lifecycle.has_hosts_powers(race, player):
        return
    if not race.allows.has_host:
        raise Refusal("not_allowed", "race_starts_by_itself", "This race starts by itself.")
    entry = await attempts.get(edit.tx, race.code, player)
    if (
        entry is None
        or entry.removed
        or race.host in await site.presence.online(edit.tx, race.code)
    ):
        raise Refusal(
            "not_allowed",
            "only_host_starts",
            "Only the host can start the race, unless they are away.",
        )


async def _own_room(site: Site, peer: Peer, code: str) -> Room:
    """A player may move on a new connection without joining again, and so follows the race."""
    room = await find_room(site, peer.visitor(), code)
    if room.leaderboard.entry(peer.player.id):
        await follow(site, peer, room)
    return room


async def move(site: Site, peer: Peer, request: requests.Move) -> Board | PartialBoard:
    """Only a move on a game in memory is free: any other may read a race, and replay a game."""
    room = peer.topics.get(request.race)
    game = room.games.get(peer.player.id) if isinstance(room, Room) else None
    if game and game.seq == request.seq:
        return await _move(site, peer, request)
    return await site.get(Budgets).run(peer, partial(_move, site, peer, request))


async def _move(site: Site, peer: Peer, request: requests.Move) -> Board | PartialBoard:
    moves = [parse_move(move) for move in request.moves]
    room = peer.topics.get(request.race)
    if not isinstance(room, Room):
        room = await _own_room(site, peer, request.race)
    if room.race.relaxed:
        return await relaxed.play(site, room, peer.player.id, request.seq, moves)
    return await playing.play(site, room, peer.player.id, request.seq, moves, peer=peer)


async def resign(site: Site, peer: Peer, request: requests.Resign) -> Board:
    room = await _own_room(site, peer, request.race)
    return await playing.resign(site, room, peer.player.id)

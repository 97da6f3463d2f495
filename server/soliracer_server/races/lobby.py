"""Getting into a race, and out of it."""

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Ok, Race

from ..core import codes
from ..core.peer import Identity, Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..deals.choosing import DealChoice
from ..players import store as players
from ..players.speech import may_address
from . import lifecycle
from .access import check_can_follow, find_room, follow, open_room
from .creating import creating, wait_for_deal
from .editing import editing
from .hooks import check_entry, is_muted
from .leaving import leave_race
from .live.room import Room
from .moves.playing import current_game
from .store import attempts, races
from .store.edit import RaceEdit


async def create(site: Site, peer: Peer, request: requests.Create) -> Race:
    me, key = peer.player.id, request.key and codes.digest(request.key)
    race = await races.with_key(site.db, me, key)
    if race is None:
        terms = lifecycle.make_terms(
            request.game, request.options, request.time_limit_s, request.tiebreak
        )
        choice = DealChoice(request.seed, request.winnable, request.grade)
        choice.check()
        if request.listed and request.seed is not None:
            await may_address(site, me)
        check_can_follow(peer)
        await wait_for_deal(site, peer, terms.rules, choice)
        async with site.shared.transaction(f"created by {me}") as tx:
            await players.lock(tx, me)
            race = await races.with_key(tx, me, key)
            if race is None:
                race = lifecycle.requested_race(request, terms, site.now())
                race.creator, race.host, race.create_key = me, me, key
                async with creating(site, tx, race, choice) as edit:
                    if request.play:
                        await edit.enter(peer.player)
    room = await open_room(site, race)
    if race.relaxed:
        return await resume(site, peer, room)
    await follow(site, peer, room)
    return room.race_message(me)


async def enter(site: Site, edit: RaceEdit, player: Identity) -> None:
    """Give the player an entry unless they have one."""
    race, now = edit.race, site.now()
    await site.run(check_entry, edit, player.id)
    before = await attempts.get(edit.tx, race.code, player.id)
    if before is None or before.removed:
        lifecycle.check_entry(race, before, now)
        await check_not_kicked_before(edit, player.id)
        await edit.enter(player)
        lifecycle.keep_lobby_alive(race, now)
        if race.host is None and race.allows.has_host and race.mode == "live":
            race.host = player.id


async def check_not_kicked_before(edit: RaceEdit, player: str) -> None:
    if edit.race.chain and await attempts.was_kicked_from(edit.tx, edit.race.chain, player):
        raise Refusal(
            "not_allowed",
            "kicked_from_series",
            "The host removed you from an earlier race of this series.",
        )


async def check_not_muted(site: Site, edit: RaceEdit, player: str) -> None:
    if any(await site.run(is_muted, edit, player)):
        raise Refusal("not_allowed", "muted_by_host", "The host has muted you.")


async def resume(site: Site, peer: Peer, room: Room) -> Race:
    """Follow a race, with the player's board to come if their attempt has begun."""
    me = peer.player.id
    await follow(site, peer, room)
    attempt = room.leaderboard.entry(me)
    if attempt and attempt.status != "waiting":
        peer.send_board(room.board_message(*await current_game(site, room, me)))
    return room.race_message(me)


async def join(site: Site, peer: Peer, request: requests.Join) -> Race:
    return await join_room(site, peer, await find_room(site, peer.visitor(), request.race))


async def join_room(site: Site, peer: Peer, room: Room) -> Race:
    check_can_follow(peer, room.code)
    if room.leaderboard.entry(peer.player.id) is None:
        async with editing(site, room.code) as edit:
            await enter(site, edit, peer.player)
    return await resume(site, peer, room)


async def watch(site: Site, peer: Peer, request: requests.Watch) -> Race:
    room = await find_room(site, peer.visitor(request.link), request.race)
    if request.resume and room.race.state != "finished" and room.leaderboard.entry(peer.player.id):
        return await resume(site, peer, room)
    await follow(site, peer, room, request.link)
    return room.race_message(peer.player.id)


async def unwatch(site: Site, peer: Peer, request: requests.Unwatch) -> Ok:
    if room := peer.topics.get(codes.read_race_code(request.race)):
        room.drop_follower(peer)
    return Ok()


async def leave(site: Site, peer: Peer, request: requests.Leave) -> Race:
    me = peer.player.id
    room = await find_room(site, peer.visitor(), request.race)
    async with editing(site, room.code) as edit:
        await leave_race(edit, me, site.now())
    room.drop_follower(peer)
    return room.race_message(me)


async def ready(site: Site, peer: Peer, request: requests.Ready) -> Race:
    me = peer.player.id
    room = await find_room(site, peer.visitor(), request.race)
    if room.leaderboard.entry(me) is None:
        raise Refusal(
            "not_allowed", "ready_needs_seat", "Join this race before you say that you are ready."
        )
    async with editing(site, room.code) as edit:
        if edit.race.state == "waiting":
            await edit.set_ready(me, request.ready)
            lifecycle.keep_lobby_alive(edit.race, site.now())
    return room.race_message(me)


async def kick(site: Site, peer: Peer, request: requests.Kick) -> Race:
    me, player = peer.player.id, codes.read_id(request.player)
    room = await find_room(site, peer.visitor(), request.race)
    async with editing(site, room.code) as edit:
        lifecycle.check_host(edit.race, me)
        # Hosting can come to one who is muted, when the others leave.
        await check_not_muted(site, edit, me)
        lifecycle.check_not_over(edit.race, site.now())
        if player == edit.race.founder != me:
            raise Refusal(
                "not_allowed",
                "cannot_kick_founder",
                "The host of the first race cannot be removed.",
            )
        attempt = await attempts.get(edit.tx, room.code, player)
        if attempt is None:
            raise Refusal("not_found", "not_in_race", "That player is not in this race.")
        if player == me:
            raise Refusal(
                "not_allowed",
                "cannot_kick_self",
                "The host cannot remove themselves: leave instead.",
            )
        if attempt.status != "waiting":
            raise Refusal(
                "not_allowed", "kick_after_start", "A player cannot be removed after their start."
            )
        await edit.remove(player, "kicked")
        if edit.race.host == player:
            edit.race.host = me
    return room.race_message(me)

"""Getting into a race, and out of it."""

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Ok, Race

from ..actions import creating
from ..actions.access import find_room, follow, make_way, open_room, visitor
from ..actions.editing import editing
from ..actions.leaving import leave_race
from ..actions.playing import current_game
from ..live.peer import Peer
from ..live.room import Room
from ..logic import codes, races
from ..refusal import Refusal
from ..site import Site
from ..store import attempts, leagues, players
from ..store import races as stored_races
from ..store.race_edit import RaceEdit


async def create(site: Site, peer: Peer, request: requests.Create) -> Race:
    me, key = peer.player.id, request.key and codes.digest(request.key)
    race = await stored_races.with_key(site.db, me, key)
    if race is None:
        terms = races.make_terms(
            request.game, request.options, request.time_limit_s, request.tiebreak
        )
        make_way(peer)
        deal = await creating.choose_deal(
            site, peer, terms.rules, request.seed, request.winnable, request.grade
        )
        async with site.db.transaction() as tx:
            await players.lock(tx, me)
            race = await stored_races.with_key(tx, me, key)
            if race is None:
                await creating.check_can_host(site, tx, me)
                race = races.requested_race(request, terms, deal, site.now())
                race.creator, race.host, race.create_key = me, me, key
                edit = await creating.add_race(site, tx, race)
                if request.play:
                    await edit.enter(peer.player)
                await edit.save()
    room = await open_room(site, race)
    follow(peer, room)
    return room.race_message(me)


async def enter(edit: RaceEdit, peer: Peer, now: int) -> None:
    """Give the player an entry unless they have one."""
    race, player = edit.race, peer.player
    # Again, under the race's lock: a removal that this misses will find the entry and end it.
    if race.private and await leagues.membership(edit.tx, race.league or "", player.id) != "member":
        raise Refusal("not_allowed", "Only a league's members can play its tournaments.")
    before = await attempts.get(edit.tx, race.code, player.id)
    if before is None or before.removed:
        races.check_entry(race, before, now)
        await edit.enter(player)
        races.keep_lobby_alive(race, now)
        if race.host is None and race.mode == "live":
            race.host = player.id


async def resume(site: Site, peer: Peer, room: Room) -> Race:
    """Follow a race, with the player's board to come if their attempt has begun."""
    me = peer.player.id
    follow(peer, room)
    attempt = room.table.entry(me)
    if attempt and attempt.status != "waiting":
        peer.send_board(room.board_message(*await current_game(site, room, me)))
    return room.race_message(me)


async def join(site: Site, peer: Peer, request: requests.Join) -> Race:
    return await _join(site, peer, await find_room(site, visitor(peer), request.race))


async def _join(site: Site, peer: Peer, room: Room) -> Race:
    make_way(peer, room.code)
    if room.table.entry(peer.player.id) is None:
        async with editing(site, room.code) as edit:
            await enter(edit, peer, site.now())
    return await resume(site, peer, room)


async def watch(site: Site, peer: Peer, request: requests.Watch) -> Race:
    room = await find_room(site, visitor(peer, request.link), request.race)
    follow(peer, room, request.link)
    return room.race_message(peer.player.id)


async def unwatch(site: Site, peer: Peer, request: requests.Unwatch) -> Ok:
    if room := peer.rooms.get(codes.read_race_code(request.race)):
        room.drop_follower(peer)
    return Ok()


async def leave(site: Site, peer: Peer, request: requests.Leave) -> Race:
    me = peer.player.id
    room = await find_room(site, visitor(peer), request.race)
    async with editing(site, room.code) as edit:
        await leave_race(edit, me)
    room.drop_follower(peer)
    return room.race_message(me)


async def ready(site: Site, peer: Peer, request: requests.Ready) -> Race:
    me = peer.player.id
    room = await find_room(site, visitor(peer), request.race)
    if room.table.entry(me) is None:
        raise Refusal("not_allowed", "Join this race before you say that you are ready.")
    async with editing(site, room.code) as edit:
        if edit.race.state == "waiting":
            await edit.set_ready(me, request.ready)
            races.keep_lobby_alive(edit.race, site.now())
    return room.race_message(me)


async def kick(site: Site, peer: Peer, request: requests.Kick) -> Race:
    me, player = peer.player.id, codes.read_id(request.player)
    room = await find_room(site, visitor(peer), request.race)
    async with editing(site, room.code) as edit:
        races.check_host(edit.race, me, "remove a player")
        races.check_not_over(edit.race, site.now())
        attempt = await attempts.get(edit.tx, room.code, player)
        if attempt is None:
            raise Refusal("not_found", "That player is not in this race.")
        if player == me:
            raise Refusal("not_allowed", "The host cannot remove themselves: leave instead.")
        if attempt.status != "waiting":
            raise Refusal("not_allowed", "A player cannot be removed after their start.")
        await edit.remove(player, "kicked")
    return room.race_message(me)


async def add_bot(site: Site, peer: Peer, request: requests.AddBot) -> Race:
    me = peer.player.id
    room = await find_room(site, visitor(peer), request.race)
    bot = codes.id_from(f"{room.code} {request.key}") if request.key else codes.new_id()
    async with editing(site, room.code) as edit:
        races.check_host(edit.race, me, "add a house bot")
        if await attempts.get(edit.tx, room.code, bot) is None:
            if edit.race.mode != "live":
                raise Refusal("not_allowed", "House bots play in live races only.")
            races.check_entry(edit.race, None, site.now())
            if refusal := await creating.house_bot_refusal(edit):
                raise refusal
            await creating.add_house_bot(edit, bot, request.level, site.now())
    return room.race_message(me)


async def rematch(site: Site, peer: Peer, request: requests.Rematch) -> Race:
    me = peer.player.id
    room = await find_room(site, visitor(peer), request.race)
    old = room.race
    if old.state != "finished":
        raise Refusal("not_allowed", "A rematch must wait until this race has finished.")
    if old.league is not None:
        raise Refusal("not_allowed", "A daily tournament has no rematch: there is one tomorrow.")
    if old.rematch is None:
        if room.table.entry(me) is None and old.host != me:
            raise Refusal("not_allowed", "Only the players of a race can ask for its rematch.")
        await _create_rematch(site, peer, room)
    assert room.race.rematch is not None
    new = await find_room(site, visitor(peer), room.race.rematch)
    if old.host == me == new.race.host and room.table.entry(me) is None:
        # A host who only watched goes on watching.
        return await resume(site, peer, new)
    return await _join(site, peer, new)


async def _create_rematch(site: Site, peer: Peer, room: Room) -> None:
    me, old = peer.player.id, room.race
    make_way(peer)
    winnable = old.solution is not None and old.grade is None
    deal = await creating.choose_deal(site, peer, room.rules, None, winnable, old.grade)
    async with editing(site, old.code) as edit:
        if edit.race.rematch is not None:
            return
        await creating.check_can_host(site, edit.tx, me)
        race = races.rematch_of(old, deal, site.now())
        race.creator = race.host = me
        new = await creating.add_race(site, edit.tx, race)
        if room.table.entry(me):
            await new.enter(peer.player)
        for bot in await attempts.house_bots_in(edit.tx, old.code):
            if bot.house and await creating.house_bot_refusal(new) is None:
                await creating.add_house_bot(new, codes.new_id(), bot.house, site.now())
        await new.save()
        edit.race.rematch = race.code

"""What a host or an organiser does to a chat: mute somebody, or turn it off.

The host of a rematch only stands in for the founder of the series, and cannot undo their word.
"""

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Ok, Person

from ..core.codes import read_id
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..cups import store as cups
from ..cups.access import organises
from ..cups.rows import CupRow
from ..db.database import Reader, fetch_count, fetch_texts
from ..players import store as players
from ..players.refusals import no_such_player
from ..races.hooks import is_referee
from ..races.lifecycle import has_hosts_powers
from ..races.store import attempts, races
from ..races.store.edit import RaceEdit
from ..races.store.rows import RaceRow
from . import limits, lines
from .lines import ChatAltered
from .places import Place, Venue, find_venue, place_of, ruled_from

REMATCHES_FOLLOWED = 20


async def is_on(db: Reader, place: Place) -> bool:
    return not await fetch_count(db, "SELECT count(*) FROM chats_off WHERE place = $1", place.key)


async def is_muted(db: Reader, place: Place, player: str) -> bool:
    sql = "SELECT count(*) FROM chat_mutes WHERE place = $1 AND player = $2"
    return await fetch_count(db, sql, place.key, player) > 0


async def is_muted_in(site: Site, edit: RaceEdit, player: str) -> bool:
    return await is_muted(edit.tx, ruled_from(edit.race), player)


async def muted(db: Reader, place: Place) -> list[Person]:
    sql = f"""SELECT p.id, p.name, p.bot FROM chat_mutes m JOIN {players.NAMES} p ON p.id = m.player
        WHERE m.place = $1 ORDER BY p.name, p.id"""
    rows = await db.fetch(tuple[str, str, bool], sql, place.key)
    return [Person(player=player, name=name, bot=bot) for player, name, bot in rows]


async def is_in_charge(site: Site, venue: Venue, player: str) -> bool:
    """Hosting can come to one who is muted, and gives them no say in the chat."""
    if isinstance(venue, CupRow):
        return await organises(site.db, venue, player)
    if has_hosts_powers(venue, player):
        return not await is_muted(site.db, ruled_from(venue), player)
    return any(await site.run(is_referee, venue, player))


def _stands_in(venue: Venue, player: str) -> bool:
    return isinstance(venue, RaceRow) and venue.founder not in (None, player)


async def _own_venue(site: Site, peer: Peer, race: str | None, cup: str | None) -> Venue:
    venue = await find_venue(site, peer.visitor(), race, cup)
    if not await is_in_charge(site, venue, peer.player.id):
        raise Refusal(
            "not_allowed",
            "not_in_charge_of_chat",
            "Only the host or an organiser can mute, or switch the chat.",
        )
    site.throttle(limits.CHAT_CHANGES_PER_PLAYER, "changes to a chat").take(peer.player.id)
    return venue


async def _with_rematches(db: Reader, venue: Venue, player: str) -> list[Place]:
    """The founder's word carries on into the rematches that there are already."""
    places = [ruled_from(venue)]
    race = venue if isinstance(venue, RaceRow) else None
    while race and race.rematch and len(places) <= REMATCHES_FOLLOWED:
        race = await races.get(db, race.rematch)
        if race and has_hosts_powers(race, player):
            places.append(place_of(race))
    return places


async def _change(site: Site, me: str, venue: Venue, sql: str, *args: object) -> Ok:
    """`sql` has the place as $1, and as $2 whether the player stands in."""
    places = await _with_rematches(site.db, venue, me)
    async with site.db.transaction() as tx:
        for place in places:
            if await tx.execute(sql, place.key, _stands_in(venue, me), *args):
                await site.notices.publish(tx, ChatAltered(place.key), place.race)
    return Ok()


async def _undo(site: Site, me: str, venue: Venue, rows: str, *args: object) -> Ok:
    await _change(site, me, venue, f"DELETE FROM {rows} AND (by_stand_in OR NOT $2)", *args)
    left = f"SELECT count(*) FROM {rows} AND $2"
    if await fetch_count(site.db, left, ruled_from(venue).key, _stands_in(venue, me), *args):
        raise Refusal(
            "not_allowed",
            "founders_word_stands",
            "Only the host of the first race can take that back.",
        )
    return Ok()


async def mute(site: Site, peer: Peer, request: requests.MuteInChat) -> Ok:
    venue = await _own_venue(site, peer, request.race, request.cup)
    me, player = peer.player.id, read_id(request.player)
    if await players.get(site.db, player) is None:
        raise no_such_player()
    if not request.muted:
        return await _undo(site, me, venue, "chat_mutes WHERE place = $1 AND player = $3", player)
    if await is_in_charge(site, venue, player) and (player == me or not _stands_in(venue, player)):
        raise Refusal(
            "not_allowed", "host_cannot_be_muted", "A host or an organiser cannot be muted."
        )
    if len(await muted(site.db, ruled_from(venue))) >= limits.MUTED_PER_CHAT:
        raise Refusal(
            "full",
            "mutes_full",
            "{most} are muted already: turn the chat off.",
            most=limits.MUTED_PER_CHAT,
        )
    # Or anybody could fix a stranger's name, from a lobby of their own.
    is_known = await _took_part(site.db, venue, player)
    until = site.now() + limits.NAME_FIXED_S * 1000 if is_known else 0
    sql = """INSERT INTO chat_mutes (place, by_stand_in, player, name_fixed_until)
        VALUES ($1, $2, $3, $4) ON CONFLICT (place, player)
        DO UPDATE SET by_stand_in = $2 WHERE chat_mutes.by_stand_in"""
    return await _change(site, me, venue, sql, player, until)


async def _took_part(db: Reader, venue: Venue, player: str) -> bool:
    if isinstance(venue, CupRow):
        has_entered = await cups.entrant(db, venue.id, player) is not None
    else:
        has_entered = await attempts.get(db, venue.code, player) is not None
    return has_entered or place_of(venue).key in await lines.places_of(db, player)


async def switch(site: Site, peer: Peer, request: requests.SwitchChat) -> Ok:
    venue, me = await _own_venue(site, peer, request.race, request.cup), peer.player.id
    if request.on:
        return await _undo(site, me, venue, "chats_off WHERE place = $1")
    sql = """INSERT INTO chats_off (place, by_stand_in) VALUES ($1, $2)
        ON CONFLICT (place) DO UPDATE SET by_stand_in = $2 WHERE chats_off.by_stand_in"""
    return await _change(site, me, venue, sql)


async def hand_down(site: Site, old: RaceRow, new: RaceEdit) -> None:
    """A rematch starts with the mutes and the switch of the race before it."""
    tx = new.tx
    for table, kept in (("chat_mutes", "player, name_fixed_until, "), ("chats_off", "")):
        sql = f"""INSERT INTO {table} (place, {kept}by_stand_in)
            SELECT $2, {kept}by_stand_in FROM {table} WHERE place = $1"""
        await tx.execute(sql, place_of(old).key, place_of(new.race).key)
    if new.race.host and await is_muted(tx, place_of(old), new.race.host):
        new.race.host = new.race.founder or new.race.host


async def refuse_rename(site: Site, player: str, name: str) -> None:
    """A new name would be a way to talk, in the standings and on the overlay."""
    sql = "SELECT count(*) FROM chat_mutes WHERE player = $1 AND name_fixed_until > $2"
    if await fetch_count(site.db, sql, player, site.now()) or await _races_muted(site.db, player):
        raise Refusal(
            "not_allowed",
            "name_fixed_by_mute",
            "A host has muted you, so your name stays for a day, and while you are in their race.",
        )


async def _races_muted(db: Reader, player: str) -> bool:
    if not await fetch_texts(db, "SELECT place FROM chat_mutes WHERE player = $1 LIMIT 1", player):
        return False
    for code in await races.unfinished_of(db, player):
        race, attempt = await races.get(db, code), await attempts.get(db, code, player)
        if (
            race
            and attempt
            and not attempt.removed
            and await is_muted(db, ruled_from(race), player)
        ):
            return True
    return False

"""Keeping order: who is muted where, and which chats are off."""

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import MutedPlayer, Ok

from ..core.codes import read_id
from ..core.notices import Notice
from ..core.peer import Identity, Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Reader, fetch_count
from ..players import store as players
from ..races.store.edit import RaceEdit
from ..races.store.rows import RaceRow
from . import limits
from .places import Place, Venue, find_venue, is_in_charge, place_of, ruled_from


class OrderChanged(Notice, frozen=True):
    place: str


async def is_on(db: Reader, place: Place) -> bool:
    return not await fetch_count(db, "SELECT count(*) FROM chats_off WHERE place = $1", place.key)


async def is_muted(db: Reader, place: Place, player: str) -> bool:
    sql = "SELECT count(*) FROM chat_mutes WHERE place = $1 AND player = $2"
    return await fetch_count(db, sql, place.key, player) > 0


async def muted(db: Reader, place: Place) -> list[MutedPlayer]:
    sql = """SELECT p.id, p.name, p.bot FROM chat_mutes m JOIN players p ON p.id = m.player
        WHERE m.place = $1 ORDER BY p.name, p.id"""
    rows = await db.fetch(Identity, sql, place.key)
    return [MutedPlayer(player=row.id, name=row.name, bot=row.bot) for row in rows]


async def _own_venue(site: Site, peer: Peer, race: str | None, cup: str | None) -> Venue:
    venue = await find_venue(site, peer.visitor(), race, cup)
    if not await is_in_charge(site, venue, peer.player.id):
        raise Refusal("not_allowed", "Only the host or an organiser can mute, or switch the chat.")
    site.throttle(limits.CHAT_CHANGES_PER_PLAYER, "changes to a chat").take(peer.player.id)
    return venue


async def _change(site: Site, place: Place, sql: str, *args: object) -> Ok:
    async with site.db.transaction() as tx:
        if await tx.execute(sql, place.key, *args):
            await site.notices.publish(tx, OrderChanged(place.key))
    return Ok()


async def mute(site: Site, peer: Peer, request: requests.MuteInChat) -> Ok:
    venue = await _own_venue(site, peer, request.race, request.cup)
    place, player = ruled_from(venue), read_id(request.player)
    if await players.get(site.db, player) is None:
        raise Refusal("not_found", "There is no such player.")
    if not request.muted:
        sql = "DELETE FROM chat_mutes WHERE place = $1 AND player = $2"
        return await _change(site, place, sql, player)
    if await is_in_charge(site, venue, player):
        raise Refusal("not_allowed", "A host or an organiser cannot be muted.")
    if len(await muted(site.db, place)) >= limits.MUTED_PER_CHAT:
        raise Refusal("full", f"{limits.MUTED_PER_CHAT} are muted already: turn the chat off.")
    sql = "INSERT INTO chat_mutes (place, player) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    return await _change(site, place, sql, player)


async def switch(site: Site, peer: Peer, request: requests.SwitchChat) -> Ok:
    place = ruled_from(await _own_venue(site, peer, request.race, request.cup))
    if request.on:
        return await _change(site, place, "DELETE FROM chats_off WHERE place = $1")
    sql = "INSERT INTO chats_off (place) VALUES ($1) ON CONFLICT DO NOTHING"
    return await _change(site, place, sql)


async def hand_down(site: Site, old: RaceRow, new: RaceEdit) -> None:
    """A rematch starts with the order of the race before it."""
    for sql in (
        "INSERT INTO chat_mutes SELECT $2, player FROM chat_mutes WHERE place = $1",
        "INSERT INTO chats_off SELECT $2 FROM chats_off WHERE place = $1",
    ):
        await new.tx.execute(sql, place_of(old).key, place_of(new.race).key)

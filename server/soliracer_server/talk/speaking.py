"""Saying a line, and reading the recent ones."""

import re

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Chat, Ok

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..players.names import clean_title
from ..players.speech import may_address
from ..races.store.rows import RaceRow
from . import limits, lines, order
from .places import Venue, find_venue, is_in_charge, place_of, ruled_from, was_put_out

_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")


async def _check_may_speak(site: Site, venue: Venue, player: str) -> None:
    if isinstance(venue, RaceRow) and venue.mode == "open" and venue.state != "finished":
        raise Refusal(
            "not_allowed", "Chat opens when this race closes: talk would spoil the deal until then."
        )
    if not await order.is_on(site.db, ruled_from(venue)):
        raise Refusal("not_allowed", "This chat is turned off.")
    await may_address(site, player)
    is_muted = await order.is_muted(site.db, ruled_from(venue), player)
    if is_muted or await was_put_out(site, venue, player):
        raise Refusal("not_allowed", "You are muted in this chat.")


async def say(site: Site, peer: Peer, request: requests.Say) -> Ok:
    me = peer.player.id
    text = clean_title(_BREAKS.sub(" ", request.text), "A line", limits.LINE_LENGTH)
    venue = await find_venue(site, peer.visitor(), request.race, request.cup)
    await _check_may_speak(site, venue, me)
    place = place_of(venue)
    site.throttle(limits.LINES_PER_PLAYER, "lines from you").take(me)
    site.throttle(limits.LINES_PER_CHAT, "lines in this chat").take(place.key)
    line = codes.id_from(f"{me} {place.key} {request.key}") if request.key else codes.new_id()
    async with site.shared.transaction(f"said by {me}") as tx:
        await lines.add(site, tx, line, place, me, text)
    return Ok()


async def get_chat(site: Site, peer: Peer, request: requests.GetChat) -> Chat:
    me = peer.player.id
    venue = await find_venue(site, peer.visitor(request.link), request.race, request.cup)
    place, rules, silenced = place_of(venue), ruled_from(venue), None
    try:
        if request.link:
            # A read-only link gives no voice.
            await find_venue(site, peer.visitor(), request.race, request.cup)
        await _check_may_speak(site, venue, me)
    except Refusal as refusal:
        silenced = refusal.error.message
    in_charge, on = await is_in_charge(site, venue, me), await order.is_on(site.db, rules)
    return Chat(
        race=place.race,
        cup=place.cup,
        on=on,
        silenced=silenced,
        in_charge=in_charge,
        muted=await order.muted(site.db, rules) if in_charge else [],
        lines=[line.message() for line in await lines.recent(site, place, rules)] if on else [],
    )

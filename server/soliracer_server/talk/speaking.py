"""Saying a line, and reading the recent ones."""

import re

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Chat, Ok
from soliracer_engine.errors import term

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..players.names import clean_title
from ..players.speech import blocked_by, may_address
from ..races.store import attempts
from ..races.store.rows import RaceRow
from . import holding, limits, lines, mutes
from .places import Venue, find_venue, place_of, ruled_from, was_put_out

_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")


async def _check_may_speak(site: Site, venue: Venue, player: str) -> None:
    if isinstance(venue, RaceRow) and venue.mode == "open" and venue.state != "finished":
        raise Refusal(
            "not_allowed",
            "chat_not_open",
            "Chat opens when this race closes: talk would spoil the deal until then.",
        )
    if not await mutes.is_on(site.db, ruled_from(venue)):
        raise Refusal("not_allowed", "chat_off", "This chat is turned off.")
    await may_address(site, player)
    is_muted = await mutes.is_muted(site.db, ruled_from(venue), player)
    if is_muted or await was_put_out(site, venue, player):
        raise Refusal("not_allowed", "muted_in_chat", "You are muted in this chat.")


async def say(site: Site, peer: Peer, request: requests.Say) -> Ok:
    me = peer.player.id
    text = clean_title(_BREAKS.sub(" ", request.text), term("A line"), limits.LINE_LENGTH)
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
        silenced = refusal.error
    in_charge, on = await mutes.is_in_charge(site, venue, me), await mutes.is_on(site.db, rules)
    blocked = await blocked_by(site.db, me)
    recent = await lines.recent(site, place, rules) if on else []
    shown, held = [line for line in recent if line.player not in blocked], None
    # After the lines are read, so that none said since the deal can slip through.
    race = await holding.rated_race(site, place)
    attempt = await attempts.get(site.db, race, me) if race else None
    if race and attempt and attempt.status == "playing":
        if kept := [line for line in shown if holding.is_held(line, me)]:
            site.get(holding.HeldLines).owe(race, place, me, kept[0].number)
        shown, held = [line for line in shown if not holding.is_held(line, me)], holding.WHY
    return Chat(
        race=place.race,
        cup=place.cup,
        on=on,
        silenced=silenced.message if silenced else None,
        refusal=silenced,
        in_charge=in_charge,
        muted=await mutes.muted(site.db, rules) if in_charge else [],
        lines=[line.message() for line in shown],
        held=held,
        phrases=list(holding.PHRASES),
    )

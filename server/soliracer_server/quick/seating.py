"""Finding a player a lobby."""

from contextlib import suppress

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Race

from ..core.peer import Identity, Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction
from ..deals.choosing import DealChoice
from ..deals.stock import DealStock
from ..races import lifecycle
from ..races.access import check_can_follow, open_room
from ..races.creating import creating
from ..races.editing import editing_in
from ..races.lobby import resume
from ..races.store import origins, races
from ..races.store.edit import RaceEdit
from ..races.store.rows import Terms
from ..races.twins import Twins
from ..ratings import store as ratings
from ..ratings.house import CLOCK_S
from ..ratings.model import Skill
from . import limits, pairing, store
from .starting import Starter


async def quick(site: Site, peer: Peer, request: requests.Quick) -> Race:
    me, terms = peer.player, lifecycle.make_terms(request.game, None, CLOCK_S, "time")
    check_can_follow(peer)
    site.get(DealStock).want(terms.rules, me.id)
    async with site.shared.transaction("quick") as tx:
        await store.lock_queue(tx)
        code = next(iter(await store.unended_of(tx, me.id)), None)
        if code is None:
            site.throttle(limits.QUICK_SEATS, "quick races").take(me.id)
            await site.get(Starter).expect_seat(tx)
            code = await _take_seat(site, tx, terms, me, site.get(Twins).hash_of(peer))
    race = await races.get(site.db, code)
    assert race is not None
    return await resume(site, peer, await open_room(site, race))


async def _take_seat(
    site: Site, tx: Transaction, terms: Terms, player: Identity, origin: str | None
) -> str:
    game, now = terms.game, site.now()
    rating = (await ratings.skills(tx, game, [player.id])).get(player.id, Skill()).rating
    seats = await store.waiting_for(tx, game, player.bot)
    closed = set(await origins.lobbies_with(tx, origin, player.id, {seat.race for seat in seats}))
    while True:
        lobbies = pairing.lobbies(seat for seat in seats if seat.race not in closed)
        code = pairing.choose_lobby(lobbies, rating, now) or await _open_lobby(site, tx, terms)
        async with editing_in(site, tx, code) as edit:
            if edit.race.state == "waiting" and edit.race.starts_at is None:
                await edit.enter(player)
                await edit.set_ready(player.id, True)
                await origins.note(tx, code, player.id, origin)
                await store.add(tx, pairing.Seat(code, player.id, rating, now), game, player.bot)
                await store.note_room(tx, code)
                return code
        closed.add(code)


async def _open_lobby(site: Site, tx: Transaction, terms: Terms) -> str:
    """On a winnable deal if one is in stock. Nobody waits for the solver."""
    race = lifecycle.new_race(terms, site.now(), closes_at=None, kind="quick")
    race.rated, race.countdown_s = True, lifecycle.DEFAULT_COUNTDOWN_S
    with suppress(Refusal):
        async with creating(site, tx, race, DealChoice(winnable=True)):
            return race.code
    async with creating(site, tx, race, DealChoice()):
        return race.code


async def refuse_entry_by_code(site: Site, edit: RaceEdit, player: str) -> None:
    if edit.race.kind == "quick" and edit.race.state == "waiting":
        raise Refusal(
            "not_allowed", "no_quick_seat", "You have no seat in this quick race: ask for another."
        )


async def free_seats(site: Site, edit: RaceEdit) -> None:
    if edit.race.kind == "quick":
        await store.keep_only(edit.tx, edit.race.code, [])

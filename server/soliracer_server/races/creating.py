"""Bringing a race into being, for a player or for a schedule."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from soliracer_engine import Rules

from ..core.codes import new_race_code
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction
from ..deals.choosing import DealChoice, choose_deal
from ..deals.stock import DealStock
from .access import followed_rooms
from .editing import wake_for
from .limits import RELAXED_GAMES_PER_PLAYER
from .live.exchange import Exchange
from .outages import Outages
from .store import races
from .store.edit import RaceEdit
from .store.rows import RaceRow
from .twins import SeatsFilled

log = logging.getLogger(__name__)

WINNABLE_WAIT_S = 5.0


@asynccontextmanager
async def creating(
    site: Site, tx: Transaction, race: RaceRow, choice: DealChoice
) -> AsyncIterator[RaceEdit]:
    """Deal `race` and store it, with what the block does to it.

    The caller's lock must ensure that of its unique keys only the code can be taken.
    """
    if race.host:
        await _check_may_host(site, tx, race.host, race.relaxed)
    deal = await choose_deal(site, tx, race.rules, choice)
    race.seed, race.seed_public, race.solution, race.grade = deal
    race.resumed_at = site.get(Outages).resumed_at
    while (edit := await RaceEdit.add(tx, race)) is None:
        race.code = new_race_code()
    yield edit
    if race.relaxed:
        await edit.begin_relaxed()
    await edit.save()
    if race.rated and race.kind == "cup":
        await site.notices.publish(tx, SeatsFilled(race.code))
    tx.after_commit.append(partial(_announce, site, race))


async def _check_may_host(site: Site, tx: Transaction, host: str, relaxed: bool) -> None:
    most = site.limits.races_per_player
    if most is None:
        return
    if not relaxed and await races.count_hosted(tx, host) >= most:
        raise Refusal(
            "full",
            "hosting_too_many_races",
            "You already host {most} unfinished races: end or leave one.",
            most=most,
        )
    if relaxed and len(await races.open_relaxed(tx, host)) >= RELAXED_GAMES_PER_PLAYER:
        raise Refusal(
            "full",
            "too_many_relaxed_games",
            "You already have {most} unfinished relaxed games: finish one, or give it up.",
            most=RELAXED_GAMES_PER_PLAYER,
        )


def _announce(site: Site, race: RaceRow) -> None:
    site.get(Exchange).note_edit(race.code)
    wake_for(site, race)
    site.metrics.races_created.labels(race.mode).inc()
    log.info("Race %s was created: %s, %s", race.code, race.game, race.mode)


async def wait_for_deal(site: Site, peer: Peer, rules: Rules, choice: DealChoice) -> None:
    if choice.winnable:
        # A wait holds up the connection's moves and events.
        is_racing = any(room.race.due_at is not None for room in followed_rooms(peer))
        wait_s = 0 if is_racing else WINNABLE_WAIT_S
        await site.get(DealStock).require(rules, wait_s=wait_s, asker=peer.player.id)

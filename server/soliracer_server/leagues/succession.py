"""What becomes of a league whose organiser is banned or erased."""

from copy import copy

from ..core.site import Site
from ..db.database import Transaction
from . import store as leagues
from .changes import save_league


async def hand_on_leagues(site: Site, player: str) -> None:
    """With no heir, a league waits: the ban may be lifted."""
    for league in await leagues.organised_leagues(site.db, player):
        async with site.db.transaction() as tx:
            await _hand_on(site, tx, league, player, or_end=False)


async def hand_on_or_end_leagues(site: Site, tx: Transaction, player: str) -> None:
    for league in await leagues.organised_leagues(tx, player):
        await _hand_on(site, tx, league, player, or_end=True)


async def _hand_on(site: Site, tx: Transaction, league_id: str, player: str, or_end: bool) -> None:
    before = await leagues.get(tx, league_id, lock=True)
    assert before is not None
    if before.organiser != player:  # Handed over since the list was read.
        return
    league = copy(before)
    if heir := await leagues.next_organiser(tx, league_id):
        league.organiser = heir
    elif or_end:
        league.organiser, league.ended_at = None, league.ended_at or site.now()
    await save_league(site, tx, before, league)

"""One tournament a day for each league."""

from contextlib import suppress
from copy import copy

from ..core.refusal import Refusal
from ..core.site import Site
from ..deals.choosing import DealChoice
from ..deals.stock import DealStock
from ..races.creating import creating
from ..races.lifecycle import new_race
from ..races.live.rooms import LARGE_FIELD, Rooms
from ..races.store.rows import RaceRow
from . import calendar
from . import store as leagues
from .changes import LeagueEdited, save_league
from .league_file import LeagueSettings
from .rows import LeagueRow


async def todays_race(site: Site, league: LeagueRow) -> RaceRow:
    """Opened if need be. Refuses with `unavailable` while its deal is being made."""
    today = calendar.day_at(site.now(), league.time_zone)
    if race := await leagues.of_day(site.db, league.id, today.isoformat()):
        return race
    _check_not_ended(league)
    await site.get(DealStock).require(league.rules)
    async with site.db.transaction() as tx:
        # Under the league's lock, all who ask at once get one race and spend one deal.
        league = await leagues.get(tx, league.id, lock=True) or league
        if race := await leagues.of_day(tx, league.id, today.isoformat()):
            return race
        _check_not_ended(league)
        race = new_race(league, site.now(), closes_at=calendar.day_end(today, league.time_zone))
        race.league, race.day, race.private = league.id, today.isoformat(), not league.public
        async with creating(site, tx, race, DealChoice(winnable=True)):
            await site.notices.publish(tx, LeagueEdited(league.id))
    return race


def _check_not_ended(league: LeagueRow) -> None:
    if league.ended_at is not None:
        raise Refusal("not_found", "This league has ended, so there is no tournament today.")


async def open_public_dailies(site: Site) -> None:
    if not site.options(LeagueSettings).leagues:
        return
    for league in await leagues.public(site.db):
        site.get(DealStock).want(league.rules)
        with suppress(Refusal):
            race = await todays_race(site, league)
            if race.player_count > LARGE_FIELD:
                # It is slow to load, so it is kept in memory whether or not anybody follows it.
                await site.get(Rooms).open(race)


async def install_public_leagues(site: Site) -> None:
    """Make the public leagues those of the settings. One that is left out ends, archive kept."""
    wanted = {league.id: league.row(site.now()) for league in site.options(LeagueSettings).leagues}
    async with site.db.transaction() as tx:
        for league_id in sorted(wanted.keys() | {league.id for league in await leagues.public(tx)}):
            if league_id in wanted:
                await leagues.add(tx, wanted[league_id])
            before = await leagues.get(tx, league_id, lock=True)
            assert before is not None
            after = wanted.get(league_id) or copy(before)
            after.created_at = before.created_at
            after.ended_at = None if league_id in wanted else site.now()
            if before.public and after != before:
                await save_league(site, tx, before, after)


async def refuse_rematch(site: Site, race: RaceRow) -> None:
    if race.day is not None:
        raise Refusal("not_allowed", "A daily tournament has no rematch: there is one tomorrow.")

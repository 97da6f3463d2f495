"""One tournament a day for each league."""

from contextlib import suppress
from copy import copy

from ..live.rooms import LARGE_FIELD
from ..logic import calendar
from ..logic.races import new_race
from ..refusal import Refusal
from ..site import Site
from ..store import leagues, races
from ..store.rows import LeagueRow, RaceRow
from .creating import add_race


async def todays_race(site: Site, league: LeagueRow) -> RaceRow:
    """Opened if need be. Refuses with `unavailable` while its deal is being made."""
    today = calendar.day_at(site.now(), league.time_zone)
    if race := await races.of_day(site.db, league.id, today.isoformat()):
        return race
    _check_not_ended(league)
    await site.deals.require(league.rules)
    async with site.db.transaction() as tx:
        # Under the league's lock, all who ask at once get one race and spend one deal.
        league = await leagues.get(tx, league.id, lock=True) or league
        if race := await races.of_day(tx, league.id, today.isoformat()):
            return race
        _check_not_ended(league)
        deal = await site.deals.take_in(tx, league.rules)
        race = new_race(
            league, deal, site.now(), closes_at=calendar.day_end(today, league.time_zone)
        )
        race.league, race.day, race.private = league.id, today.isoformat(), not league.public
        await add_race(site, tx, race)
    return race


def _check_not_ended(league: LeagueRow) -> None:
    if league.ended_at is not None:
        raise Refusal("not_found", "This league has ended, so there is no tournament today.")


async def open_public_dailies(site: Site) -> None:
    if not site.settings.leagues:
        return
    for league in await leagues.public(site.db):
        site.deals.want(league.rules)
        with suppress(Refusal):
            race = await todays_race(site, league)
            if race.player_count > LARGE_FIELD:
                # It is slow to load, so it is kept in memory whether or not anybody follows it.
                await site.rooms.open(race)


async def install_public_leagues(site: Site) -> None:
    """Make the public leagues those of the settings. One that is left out ends, archive kept."""
    wanted = {league.id: league.row(site.now()) for league in site.settings.leagues}
    async with site.db.transaction() as tx:
        for league_id in sorted(wanted.keys() | {league.id for league in await leagues.public(tx)}):
            if league_id in wanted:
                await leagues.add(tx, wanted[league_id])
            before = await leagues.get(tx, league_id, lock=True)
            assert before is not None
            after = wanted.get(league_id) or copy(before)
            after.created_at = before.created_at
            after.ended_at = None if league_id in wanted else site.now()
            if before.public:
                await leagues.save(tx, before, after)

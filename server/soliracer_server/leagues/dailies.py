"""Each league's daily."""

from contextlib import suppress

from msgspec.structs import replace

from ..core.refusal import Refusal
from ..core.site import Site
from ..deals.choosing import DealChoice
from ..deals.stock import DealStock
from ..races.creating import creating
from ..races.lifecycle import new_race
from ..races.live.rooms import LARGE_FIELD, Rooms
from ..races.store.rows import RaceRow
from . import store as leagues
from .changes import LeagueEdited
from .editing import editing_in
from .league_file import LeagueSettings
from .rows import LeagueRow
from .today import today_in


async def todays_race(site: Site, league: LeagueRow) -> RaceRow:
    """Opened if need be. Refuses with `unavailable` while its deal is being made."""
    if race := (await today_in(site.db, league, site.now())).race:
        return race
    _check_not_ended(league)
    await site.get(DealStock).require(league.rules)
    async with site.db.transaction() as tx:
        # Under the league's lock, all who ask at once get one race and spend one deal.
        league = await leagues.get(tx, league.id, lock=True) or league
        now = site.now()
        today = await today_in(tx, league, now)
        if today.race:
            return today.race
        _check_not_ended(league)
        race = new_race(league, now, closes_at=today.ends_at)
        race.league, race.day, race.private = league.id, today.day.isoformat(), not league.public
        async with creating(site, tx, race, DealChoice(winnable=True)):
            await site.notices.publish(tx, LeagueEdited(league.id))
    return race


def _check_not_ended(league: LeagueRow) -> None:
    if league.ended_at is not None:
        raise Refusal("not_found", "This league has ended, so there is no daily today.")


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
            async with editing_in(site, tx, league_id) as edit:
                if league_id not in wanted:
                    edit.league.ended_at = site.now()
                elif edit.league.public:
                    edit.league = replace(wanted[league_id], created_at=edit.league.created_at)


async def refuse_rematch(site: Site, race: RaceRow) -> None:
    if race.day is not None:
        raise Refusal("not_allowed", "A daily has no rematch: there is one tomorrow.")

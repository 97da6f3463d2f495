"""A league's dailies. The one under way keeps its terms, whatever has changed since."""

from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from soliracer_engine import GAMES

from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Reader
from ..deals.choosing import DealChoice
from ..deals.stock import DealStock
from ..races.creating import creating
from ..races.lifecycle import new_race
from ..races.live.rooms import LARGE_FIELD, Rooms
from ..races.store.dailies import last_daily
from ..races.store.rows import RaceRow, Terms
from . import calendar
from . import store as leagues
from .changes import LeagueEdited
from .editing import editing_in
from .league_file import LeagueSettings
from .rows import LeagueRow


class Today(NamedTuple):
    """`race` is None until the daily has opened."""

    day: date
    ends_at: int
    terms: Terms
    race: RaceRow | None = None


async def today_in(db: Reader, league: LeagueRow, now: int) -> Today:
    last = await last_daily(db, league.id)
    day = calendar.day_at(now, league.time_zone)
    if last and last.day and last.closes_at:
        last_day = date.fromisoformat(last.day)
        if now < last.closes_at:
            return Today(last_day, last.closes_at, last, last)
        day = max(day, calendar.day_after(last_day, last.closes_at, league.time_zone))
    return Today(day, calendar.day_end(day, league.time_zone), league)


async def public_leagues(db: Reader, now: int, *, last_day: bool) -> list[LeagueRow]:
    """In the order of the games. With `last_day`, one that has ended stays while its daily runs."""
    found = sorted(await leagues.public(db), key=lambda league: [*GAMES].index(league.game))
    ended = await leagues.ended_public(db) if last_day else []
    return found + [league for league in ended if (await today_in(db, league, now)).race]


async def todays_race(site: Site, league: LeagueRow) -> RaceRow:
    """Opened if need be. Refuses with `unavailable` while its deal is being made."""
    if race := (await today_in(site.db, league, site.now())).race:
        return race
    _check_not_ended(league)
    winnable = await _has_winnable_deal(site, league)
    async with site.db.transaction() as tx:
        # Under the league's lock, all who ask at once get one race and spend one deal.
        league = await leagues.get(tx, league.id, lock=True) or league
        now = site.now()
        today = await today_in(tx, league, now)
        if today.race:
            return today.race
        _check_not_ended(league)
        race = new_race(league, now, closes_at=today.ends_at, kind="daily")
        race.league, race.day, race.private = league.id, today.day.isoformat(), not league.public
        async with creating(site, tx, race, DealChoice(winnable=winnable, scheduled=True)):
            await site.notices.publish(tx, LeagueEdited(league.id))
    return race


async def _has_winnable_deal(site: Site, league: LeagueRow) -> bool:
    """False under house rules so hard that a league would wait for ever."""
    try:
        await site.get(DealStock).require(league.rules, asker=league.creator, scheduled=True)
    except Refusal as refusal:
        if refusal.error.reason != "no_winnable_deal":
            raise
        return False
    return True


def _check_not_ended(league: LeagueRow) -> None:
    if league.ended_at is not None:
        raise Refusal(
            "not_found", "no_daily_today", "This league has ended, so there is no daily today."
        )


async def open_public_dailies(site: Site) -> int | None:
    """Returns the next midnight, or when to look again for a deal."""
    due = []
    for league in await leagues.public(site.db):
        site.get(DealStock).want(league.rules, scheduled=True)
        try:
            race = await todays_race(site, league)
        except Refusal as refusal:
            due.append(site.now() + (refusal.error.retry_after_ms or 1000))
            continue
        due.append(race.closes_at or 0)
        if race.player_count > LARGE_FIELD:
            # It is slow to load, so it is kept in memory whether or not anybody follows it.
            await site.get(Rooms).open(race)
    return min(due, default=None)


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

"""Which day it is in a league. The day under way keeps its terms, whatever has changed since."""

from datetime import date
from typing import NamedTuple

from ..db.database import Reader
from ..races.store.rows import RaceRow, Terms
from . import calendar
from . import store as leagues
from .rows import LeagueRow


class Today(NamedTuple):
    """`race` is None until the daily has opened."""

    day: date
    ends_at: int
    terms: Terms
    race: RaceRow | None = None


async def today_in(db: Reader, league: LeagueRow, now: int) -> Today:
    last = await leagues.last_daily(db, league.id)
    day = calendar.day_at(now, league.time_zone)
    if last and last.day and last.closes_at:
        last_day = date.fromisoformat(last.day)
        if now < last.closes_at:
            return Today(last_day, last.closes_at, last, last)
        day = max(day, calendar.day_after(last_day, last.closes_at, league.time_zone))
    return Today(day, calendar.day_end(day, league.time_zone), league)

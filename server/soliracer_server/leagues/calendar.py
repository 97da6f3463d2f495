"""A league's days, which follow its time zone and so may last 23 or 25 hours."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from ..core.refusal import Refusal

_ONE_DAY = timedelta(days=1)
_SHORTEST_DAY_MS = 6 * 3600 * 1000


@cache
def _zones() -> dict[str, str]:
    # "localtime" is whatever one machine is set to.
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


def zone_name(text: str) -> str:
    """The IANA name that `text` spells, in any letter case."""
    if text == "UTC":  # The default, for which a start need not list every zone.
        return text
    wanted = "_".join(text.lower().split())[:60]
    if wanted in _zones():
        return _zones()[wanted]
    cities = {name.rpartition("/")[2]: zone for name, zone in _zones().items() if "/" in name}
    nearest = get_close_matches(wanted.rpartition("/")[2], cities, n=1, cutoff=0.8)
    if nearest:
        raise Refusal(
            "bad_message",
            "misspelt_time_zone",
            "There is no time zone called {typed!r}. Did you mean {nearest}?",
            typed=text[:60],
            nearest=cities[nearest[0]],
        )
    raise Refusal(
        "bad_message",
        "no_such_time_zone",
        "There is no time zone called {typed!r}. Write one such as Europe/Paris.",
        typed=text[:60],
    )


def day_at(now: int, zone: str) -> date:
    return datetime.fromtimestamp(now // 1000, ZoneInfo(zone)).date()


def day_end(day: date, zone: str) -> int:
    """The first instant of the next day. Where clocks skip midnight, that is when they jump."""
    return int(datetime.combine(day + _ONE_DAY, time(), ZoneInfo(zone)).timestamp()) * 1000


def day_after(last: date, closed_at: int, zone: str) -> date:
    """The day to follow one that may have been in another zone, and leaves time to play."""
    return max(last + _ONE_DAY, day_at(closed_at + _SHORTEST_DAY_MS, zone))


def read_month(text: str) -> str:
    found = re.fullmatch(r"([0-9]{4})-(0?[1-9]|1[0-2])", text.strip())
    if not found:
        raise Refusal(
            "bad_message",
            "not_a_month",
            "{typed!r} is not a month: write it as 2026-03.",
            typed=text[:20],
        )
    return f"{found[1]}-{int(found[2]):02}"


def streaks(days: Sequence[tuple[str, bool]], today: date, *, gaps_break: bool) -> tuple[int, int]:
    """The present and the best run of days played, from each daily's day and attendance.

    A day without a daily breaks a run only if `gaps_break`: in a private league it means
    that nobody came, and in a public one that the server was down. Today is not missed yet.
    """
    run = best = 0
    previous = today
    for text, played in days:
        day = date.fromisoformat(text)
        if day >= today and not played:
            continue
        if not played or (gaps_break and day - previous > _ONE_DAY):
            run = 0
        run += played
        best = max(best, run)
        previous = day
    return (0 if gaps_break and today - previous > _ONE_DAY else run), best

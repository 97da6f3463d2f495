"""Cups as iCalendar events.

A series is written out date by date, in UTC, by the very rule that schedules it. A recurrence rule
would leave each calendar app to work out the clock changes, and they differ at a skipped hour.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from heapq import merge
from itertools import islice

from icalendar import Calendar, Event
from msgspec.structs import replace

from ..cups.rows import CupRow
from ..cups.timing import DAY_MS, next_slot
from ..cups.words import terms
from . import limits

REFRESH = timedelta(hours=1)


def with_series(cups: Sequence[CupRow], now: int) -> list[CupRow]:
    """These cups, and in the room that is left the soonest that their series have yet to make."""
    series = [_to_come(cup, now) for cup in cups if cup.state == "waiting" and cup.repeat]
    to_come = merge(*series, key=lambda cup: cup.starts_at)
    return [*cups, *islice(to_come, limits.FEED_EVENTS - len(cups))]


def _to_come(cup: CupRow, now: int) -> Iterator[CupRow]:
    """Each has no id yet."""
    slot = now
    while (slot := next_slot(cup, slot)) <= now + limits.FEED_SERIES_DAYS_AHEAD * DAY_MS:
        yield replace(cup, id="", starts_at=slot)


def calendar_file(
    cups: Sequence[CupRow], site_url: str | None, now: int, feed_name: str | None = None
) -> bytes:
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Soliracer//Cups//EN")
    if feed_name:
        calendar.add("name", feed_name)
        calendar.add("x-wr-calname", feed_name)
        calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    for cup in sorted(cups, key=lambda cup: cup.starts_at):
        calendar.add_component(_event(cup, site_url, now))
    return bytes(calendar.to_ical())


def _event(cup: CupRow, site_url: str | None, now: int) -> Event:
    is_off = cup.state == "cancelled"
    event = Event()
    event.add("uid", f"soliracer-cup-{cup.id or f'{cup.series}-{cup.starts_at}'}")
    event.add("sequence", cup.revision)
    event.add("dtstamp", _utc(now))
    event.add("dtstart", _utc(cup.starts_at))
    event.add("dtend", _utc(_end(cup)))
    # Not every app shows the status.
    event.add("summary", f"Cancelled: {cup.name}" if is_off else cup.name)
    event.add("status", "CANCELLED" if is_off else "CONFIRMED")
    lines = [terms(cup)]
    if site_url:
        lines.append(site_url + (cup.path if cup.id else f"/l/{cup.league}"))
        event.add("url", lines[-1])
    event.add("description", "\n".join(lines))
    return event


def _end(cup: CupRow) -> int:
    """Until it has finished, as if each round ran to its time limit."""
    if cup.state == "finished" and cup.finished_at:
        return max(cup.finished_at, cup.starts_at + 1000)
    return cup.starts_at + (cup.rounds * (cup.time_limit_s + cup.break_s) - cup.break_s) * 1000


def _utc(epoch_ms: int) -> datetime:
    return datetime.fromtimestamp(epoch_ms // 1000, UTC)

"""Cups as iCalendar events (RFC 5545).

A series is written out date by date, in UTC, by the very rule that schedules it. A recurrence rule
would leave each calendar app to work out the clock changes, and they differ at a skipped hour.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from heapq import merge
from itertools import islice
from operator import attrgetter

from icalendar import Calendar, Event, Timezone, TimezoneStandard, vText
from msgspec.structs import replace

from ..cups.rows import CupRow
from ..cups.timing import DAY_MS, next_slot
from . import limits

REFRESH = timedelta(hours=1)
_START = attrgetter("starts_at")


class _Text(vText):
    def to_ical(self) -> bytes:
        # The library takes a backslash before an N for a line break. No name holds a NUL.
        return vText(self.replace("\\N", "\\\0N")).to_ical().replace(b"\0", b"")


def calendar_parts(
    cups: Sequence[CupRow], site_url: str | None, now: int, feed_name: str | None = None
) -> Iterator[bytes]:
    """A file, an event at a time. A feed also has the dates that its series have to come."""
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Soliracer//Cups//EN")
    series = []
    if feed_name:
        calendar["name"] = calendar["x-wr-calname"] = _Text(feed_name)
        calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
        series = [_to_come(cup, now) for cup in cups if cup.state == "waiting" and cup.repeat]
    start, end, rest = calendar.to_ical().rpartition(b"END:VCALENDAR")
    yield start
    made = {cup.id for cup in cups}
    to_come = islice(merge(*series, key=_START), limits.FEED_EVENTS - len(cups))
    for cup in merge(sorted(cups, key=_START), to_come, key=_START):
        path = cup.path if cup.id in made else f"/l/{cup.league}"
        yield _event(cup, site_url and site_url + path).to_ical()
    if not cups:
        yield _utc_zone().to_ical()  # A calendar must hold something.
    yield end + rest


def _to_come(cup: CupRow, now: int) -> Iterator[CupRow]:
    slot = now
    while (slot := next_slot(cup, slot)) <= now + limits.FEED_SERIES_DAYS_AHEAD * DAY_MS:
        yield (cup := replace(cup, id=cup.next_id, starts_at=slot))


def _event(cup: CupRow, url: str | None) -> Event:
    is_off = cup.state == "cancelled"
    event = Event()
    event.add("uid", f"soliracer-cup-{cup.id}")
    event.add("sequence", cup.revision)
    event.add("dtstamp", _utc(cup.changed_at))
    event.add("dtstart", _utc(cup.starts_at))
    event.add("dtend", _utc(_end(cup)))
    # Not every app shows the status.
    event["summary"] = _Text(f"Cancelled: {cup.name}" if is_off else cup.name)
    event.add("status", "CANCELLED" if is_off else "CONFIRMED")
    event["description"] = _Text("\n".join(filter(None, [cup.in_words, url])))
    if url:
        event.add("url", url)
    return event


def _utc_zone() -> Timezone:
    zone, always = Timezone(tzid="UTC"), TimezoneStandard()
    always.add("dtstart", _utc(0).replace(tzinfo=None))
    always.add("tzoffsetfrom", timedelta())
    always.add("tzoffsetto", timedelta())
    zone.add_component(always)
    return zone


def _end(cup: CupRow) -> int:
    """Until it has finished, as if each round ran to its time limit."""
    if cup.state == "finished" and cup.finished_at:
        return max(cup.finished_at, cup.starts_at + 1000)
    return cup.starts_at + (cup.rounds * (cup.time_limit_s + cup.break_s) - cup.break_s) * 1000


def _utc(epoch_ms: int) -> datetime:
    return datetime.fromtimestamp(epoch_ms // 1000, UTC)

"""When a cup is next due, and when the next of its series is."""

import calendar
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from ..core.refusal import Refusal
from . import limits
from .rows import CupRow

ANNOUNCED_AHEAD_S = 600
DAY_MS = 24 * 3600 * 1000
_MOST_DAYS_APART: dict[str | None, int] = {"daily": 1, "weekly": 7, "monthly": 35}


def check_start(starts_at: int, now: int) -> None:
    if 0 < starts_at < now // 100:
        raise Refusal(
            "bad_message",
            "start_in_seconds",
            "The start is in the past: starts_at is in milliseconds since 1970.",
        )
    if starts_at < now:
        raise Refusal("bad_message", "start_in_the_past", "The start is in the past.")
    if starts_at > now + (days := limits.CUP_DAYS_AHEAD) * DAY_MS:
        raise Refusal(
            "bad_message", "start_too_far", "The start is at most {days} days ahead.", days=days
        )


def set_start(cup: CupRow, starts_at: int, now: int) -> None:
    announce_at = starts_at - ANNOUNCED_AHEAD_S * 1000
    if cup.announced and announce_at > now:
        cup.announced, cup.was_put_off = False, True
    cup.starts_at = cup.next_round_at = starts_at
    cup.due_at = starts_at if cup.announced else announce_at


def set_next_round(cup: CupRow, opens_at: int, now: int) -> None:
    """Between rounds."""
    cup.next_round_at = opens_at
    cup.due_at = now + limits.CUP_PAUSE_HOURS * 3600 * 1000 if cup.paused else opens_at


def next_slot(cup: CupRow, now: int) -> int:
    """The first after this cup's own that is still ahead.

    It is counted from the anchor, so a time of day that the clocks skip once comes back after.
    """
    after = max(now, cup.slot_at)
    anchor = datetime.fromtimestamp(cup.anchor_at // 1000, ZoneInfo(cup.time_zone))
    steps = (after - cup.anchor_at) // (_MOST_DAYS_APART[cup.repeat] * DAY_MS)
    while (slot := int(_later(anchor, cup.repeat, steps).timestamp()) * 1000) <= after:
        steps += 1
    return slot


def _later(anchor: datetime, repeat: str | None, steps: int) -> datetime:
    if repeat != "monthly":
        return anchor + timedelta(days=_MOST_DAYS_APART[repeat] * steps)
    year, month = divmod(anchor.year * 12 + anchor.month - 1 + steps, 12)
    weeks = calendar.Calendar().monthdayscalendar(year, month + 1)
    days = [week[anchor.weekday()] for week in weeks if week[anchor.weekday()]]
    # A month with no fifth such weekday takes its last.
    return anchor.replace(year, month + 1, days[min((anchor.day - 1) // 7, len(days) - 1)])

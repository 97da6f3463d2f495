"""When a cup is next due, and when the next of its series is."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from ..core.refusal import Refusal
from . import limits
from .rows import CupRow

ANNOUNCED_AHEAD_S = 600
DAY_MS = 24 * 3600 * 1000


def check_start(starts_at: int, now: int) -> None:
    if starts_at < now:
        hint = " It is in milliseconds since 1970." if starts_at < now // 100 else ""
        raise Refusal("bad_message", f"The start (starts_at) is in the past.{hint}")
    if starts_at > now + limits.CUP_DAYS_AHEAD * DAY_MS:
        raise Refusal(
            "bad_message", f"The start (starts_at) is at most {limits.CUP_DAYS_AHEAD} days ahead."
        )


def set_start(cup: CupRow, starts_at: int, now: int) -> None:
    announce_at = starts_at - ANNOUNCED_AHEAD_S * 1000
    cup.announced &= announce_at <= now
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
    days = 1 if cup.repeat == "daily" else 7
    anchor = datetime.fromtimestamp(cup.anchor_at // 1000, ZoneInfo(cup.time_zone))
    steps = (after - cup.anchor_at) // (days * DAY_MS)
    while (slot := int((anchor + timedelta(days=days * steps)).timestamp()) * 1000) <= after:
        steps += 1
    return slot

"""Numbers and times, for text that the page does not draw."""

from datetime import datetime
from zoneinfo import ZoneInfo


def plural(count: float, noun: str) -> str:
    return f"{count:,.10g} {noun}{'' if count == 1 else 's'}"


def duration(seconds: int) -> str:
    parts = {"h": seconds // 3600, "min": seconds // 60 % 60, "s": seconds % 60}
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count)


def moment(epoch_ms: int, time_zone: str) -> str:
    local = datetime.fromtimestamp(epoch_ms // 1000, ZoneInfo(time_zone))
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M} ({time_zone})"

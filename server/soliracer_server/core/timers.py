"""Chores that poll. They are being replaced."""

from typing import Any

from .chores import Chore


def Timer(name: str, interval_s: float, chore: Any) -> Chore:
    return Chore(name, chore, interval_s)

"""A cup in words, for wherever the page does not draw it."""

from ..core.words import duration, plural
from .rows import CupRow


def terms(cup: CupRow) -> str:
    rounds = f"{plural(cup.rounds, 'round')} of {duration(cup.time_limit_s)}"
    kind = f"a knockout in up to {rounds}" if cup.format == "knockout" else rounds
    return f"{cup.rules.title}, {kind}."

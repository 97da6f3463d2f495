"""Reordering a winning line, so that it tells what mattered."""

from collections.abc import Iterable, Sequence

from soliracer_engine import IllegalMove, Position
from soliracer_engine.moves import UNDO

# Bounds the work on a line that begins with a long stretch of moves that show no card.
MOST_PUT_OFF = 60


def wins(position: Position, line: Iterable[str]) -> bool:
    try:
        for move in line:
            position = position.play(move)
    except IllegalMove:
        return False
    return position.status == "won"


def rejoined(position: Position, played: str, line: Sequence[str]) -> Sequence[str] | None:
    """A win from `position`, if `played`, which led there, was harmless to `line` or only early."""
    rests = [line]
    if played in line:
        at = line.index(played)
        rests.insert(0, [*line[:at], *line[at + 1 :]])
    return next((rest for rest in rests if wins(position, rest)), None)


def needed_first(position: Position, line: Sequence[str]) -> list[str]:
    """`line`, with every move that can wait put off until after the first that shows a card."""
    line, first = list(line), line.count(UNDO)
    showing = _first_to_show_a_card(position, line)
    if showing is None or showing > first + MOST_PUT_OFF:
        return line
    for at in reversed(range(first, showing)):
        later = [*line[:at], *line[at + 1 : showing + 1], line[at], *line[showing + 1 :]]
        if wins(position, later):
            line, showing = later, showing - 1
    return line


def shows_a_card(before: Position, after: Position) -> bool:
    return after.face_down is not before.face_down or after.view.stock != before.view.stock


def _first_to_show_a_card(position: Position, line: Sequence[str]) -> int | None:
    for at, move in enumerate(line):
        if shows_a_card(position, position := position.play(move)):
            return at
    return None

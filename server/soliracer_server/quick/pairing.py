"""Who waits with whom, for how long, and against which house bots."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from soliracer_client.protocol.common import HouseLevel

from ..ratings.house import nearest_levels
from . import limits

ALONE_MS = 15_000
GATHER_MS = 5_000
ARRIVAL_MS = 1_500
"""For every server to learn that the last to come is here."""
CLOSE_RATINGS = 200
HOUSE_OPPONENTS = 2


class Seat(NamedTuple):
    race: str
    player: str
    rating: int
    since: int


Lobby = Sequence[Seat]
"""In the order of arrival."""


def lobbies(seats: Iterable[Seat]) -> list[Lobby]:
    ordered = sorted(seats, key=lambda seat: (seat.race, seat.since))
    return [list(lobby) for _, lobby in groupby(ordered, key=lambda seat: seat.race)]


def starts_at(lobby: Lobby) -> int:
    """When the countdown begins."""
    if len(lobby) == 1:
        return lobby[0].since + ALONE_MS
    second = lobby[1].since
    times = [max(lobby[0].since + ALONE_MS, second + ARRIVAL_MS), second + GATHER_MS]
    if len(lobby) >= limits.PLAYERS_PER_QUICK_RACE:
        times.append(lobby[-1].since + ARRIVAL_MS)
    return min(times)


def choose_lobby(waiting: Iterable[Lobby], rating: int, now: int) -> str | None:
    """The closest in rating, or None for a new one. A far one will do if it needs company."""

    def gap(lobby: Lobby) -> float:
        return abs(fmean(seat.rating for seat in lobby) - rating)

    def has_room(lobby: Lobby) -> bool:
        return len(lobby) < limits.PLAYERS_PER_QUICK_RACE and starts_at(lobby) >= now + ARRIVAL_MS

    fitting = [
        lobby
        for lobby in waiting
        if len(lobby) == 1 or (has_room(lobby) and gap(lobby) <= CLOSE_RATINGS)
    ]
    return min(fitting, key=gap)[0].race if fitting else None


def house_opponents(game: str, lobby: Lobby) -> list[HouseLevel]:
    if len(lobby) != 1:
        return []
    return nearest_levels(game, lobby[0].rating)[:HOUSE_OPPONENTS]

"""Standings go out on a timer, so that a move never waits for its audience."""

import time
from collections.abc import Iterator

from ...core.peer import encode
from ...workers.turns import in_turns
from .room import Room
from .rooms import Rooms

INTERVAL_S = 0.25
# A large audience, in one race or many, gets every second update: still under a second behind.
LARGE_AUDIENCE = 500
LARGE_INTERVAL_S = 0.4
SENDS_AT_ONCE = 50


async def send_outdated_standings(rooms: Rooms) -> None:
    async for room, players in in_turns(_due(rooms), keep_up=True):
        _send(room, players)


def _due(rooms: Rooms) -> Iterator[tuple[Room, list[str]]]:
    outdated, rooms.outdated_standings = rooms.outdated_standings, set()
    now = time.monotonic()
    is_large = sum(len(room.followers) for room in outdated) > LARGE_AUDIENCE
    for room in outdated:
        if is_large and now - room.standings_sent_at < LARGE_INTERVAL_S:
            rooms.outdated_standings.add(room)
            continue
        room.standings_sent_at = now
        players = list(room.connections)
        for start in range(0, len(players), SENDS_AT_ONCE):
            yield room, players[start : start + SENDS_AT_ONCE]


def _send(room: Room, players: list[str]) -> None:
    top = room.top_rows()
    top_frame = encode(room.standings_message(top))
    for player in players:
        rows = room.rows_for(player, top)
        if rows is top:
            frame = top_frame
        elif not room.is_hidden_from(player):
            frame = encode(room.standings_message(rows))
        else:
            frame = encode(room.standings_message(rows, hidden=True))
            # Even the same frame again would tell that a rival has moved.
            if frame == room.hidden_frames.get(player):
                continue
            room.hidden_frames[player] = frame
        for peer in room.connections.get(player, ()):
            peer.send_event(frame)

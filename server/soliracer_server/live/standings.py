"""Standings go out on a timer, so that a move never waits for its audience."""

import asyncio
import time

from .peer import encode
from .room import Room
from .rooms import SENDS_PER_TURN, Rooms

INTERVAL_S = 0.25
# A large audience gets every second update, which still leaves it under a second behind.
LARGE_AUDIENCE = 500
LARGE_INTERVAL_S = 0.4


async def send_outdated_standings(rooms: Rooms) -> None:
    outdated, rooms.outdated_standings = rooms.outdated_standings, set()
    sent = 0
    for room in outdated:
        now = time.monotonic()
        if len(room.followers) > LARGE_AUDIENCE and now - room.standings_sent_at < LARGE_INTERVAL_S:
            rooms.outdated_standings.add(room)
            continue
        room.standings_sent_at = now
        players = list(room.connections)
        for start in range(0, len(players), SENDS_PER_TURN):
            turn = players[start : start + SENDS_PER_TURN]
            _send(room, turn)
            sent += len(turn)
            if sent >= SENDS_PER_TURN:
                sent = 0
                await asyncio.sleep(0)


def _send(room: Room, players: list[str]) -> None:
    top = room.top_rows()
    top_frame = encode(room.standings_message(top))
    for player in players:
        rows = room.rows_for(player, top)
        if rows is top:
            frame = top_frame
        else:
            frame = encode(room.standings_message(rows, room.is_hidden_from(player)))
        for peer in room.connections.get(player, ()):
            peer.send_event(frame)

"""Standings go out on a timer, so that a move never waits for its audience."""

import time
from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import cast

from soliracer_client.protocol.lean import PartialStandings
from soliracer_client.protocol.replies import Standing

from ...core.peer import encode
from ...workers.turns import in_turns
from .lean import Change, HeldRows
from .room import Room
from .rooms import Rooms

INTERVAL_S = 0.1
"""Between looks at what is due."""
# Between two rounds of a race. A large audience, in one race or many, gets them less often.
ROUNDS_APART_S = 0.25
LARGE_AUDIENCE = 500
LARGE_ROUNDS_APART_S = 0.45
# There, a small race of lean followers lets a score wait this long for others to share its frame.
GATHER_S = 0.78
# How long lean followers wait for a row's `moves` and `moved_at` alone. A row that has waited
# this share of that joins any round, which mostly spares it a frame of its own.
MOVES_INTERVAL_S = 4.7
RIPE_SHARE = 0.75
SENDS_AT_ONCE = 50


async def send_outdated_standings(rooms: Rooms, servers: int) -> None:
    async for _ in in_turns(_sendings(rooms, servers), keep_up=True):
        pass


def _sendings(rooms: Rooms, servers: int) -> Iterator[None]:
    now, outdated = time.monotonic(), rooms.outdated_standings
    audience = sum([len(room.followers) for room in outdated if room.has_news])
    is_large = audience * servers > LARGE_AUDIENCE
    for room in [room for room in outdated if not room.followers or _is_due(room, now, is_large)]:
        outdated.discard(room)
        if room.followers:
            yield from _Update(room, time.monotonic()).send()
            if room.uncounted:
                outdated.add(room)


def _is_due(room: Room, now: float, is_large: bool) -> bool:
    quiet_s = now - room.standings_sent_at
    if quiet_s < (LARGE_ROUNDS_APART_S if is_large else ROUNDS_APART_S):
        return False
    if quiet_s >= MOVES_INTERVAL_S or now - room.uncounted_since >= MOVES_INTERVAL_S:
        return True
    if room.whole_followers:
        return room.has_news
    gathers = is_large and len(room.followers) <= SENDS_AT_ONCE
    return now - room.urgent_since >= (GATHER_S if gathers else 0)


def _leave_unripe(room: Room, now: float) -> dict[str, float]:
    """Take the counts of moves that go in this round off the room's list, and return the rest."""
    # Somebody who was sent a `race` must not see its counts of moves go back.
    is_in_step = len(room.in_step) == len(room.connections)
    if not is_in_step or now - room.standings_sent_at >= MOVES_INTERVAL_S:
        unripe = {}
    else:
        ripe_before = now - RIPE_SHARE * MOVES_INTERVAL_S
        unripe = {player: since for player, since in room.uncounted.items() if since > ripe_before}
    room.uncounted, room.uncounted_since = dict(unripe), min(unripe.values(), default=inf)
    return unripe


class _Update:
    """One round of a room's standings. A frame that many get is encoded once."""

    def __init__(self, room: Room, now: float) -> None:
        self._room = room
        self._may_wait = _leave_unripe(room, now)
        self._has_news, room.has_news, room.urgent_since = room.has_news, False, inf
        room.standings_sent_at = now
        self._top: list[Standing] | None = room.top_rows()
        self._changes = room.held_top.update(self._top, self._may_wait)
        self._on_top = room.held_top.players()
        heading = room.leaderboard.count(), room.is_online(room.race.host)
        if heading[1] != room.held_heading[1]:
            # Only a whole event says whether the host is online.
            self._changes = None
        self._has_new_heading, room.held_heading = heading != room.held_heading, heading
        self._partial_top = self._partial(self._changes or [])
        self._whole_top = b""

    def send(self) -> Iterator[None]:
        room = self._room
        if self._is_one_frame_for_all():
            if self._partial_top:
                for peer in room.followers:
                    peer.send_event(self._partial_top)
            yield
            return
        players = list(room.connections)
        for start in range(0, len(players), SENDS_AT_ONCE):
            for player in players[start : start + SENDS_AT_ONCE]:
                (self._send_hidden if room.is_hidden_from(player) else self._send_to)(player)
            yield
            self._top = None

    def _is_one_frame_for_all(self) -> bool:
        """As in most small races, which is worth a shortcut."""
        room = self._room
        return (
            self._changes is not None
            and not (room.whole_followers or room.race.blind or room.held_own)
            and len(room.in_step) == len(room.connections) <= SENDS_AT_ONCE
            and len(self._on_top) == room.leaderboard.count()
        )

    def _send_hidden(self, player: str) -> None:
        room = self._room
        room.in_step.discard(player)
        frame = encode(room.standings_message(room.rows_for(player, []), hidden=True))
        # Even the same frame again would tell that a rival has moved.
        if player in room.connections and frame != room.hidden_frames.get(player):
            room.hidden_frames[player] = frame
            for peer in room.connections[player]:
                peer.send_event(frame)

    def _send_to(self, player: str) -> None:
        lean: bytes | None = None
        for peer in self._room.connections.get(player, ()):
            if peer.is_lean:
                lean = self._lean(player) if lean is None else lean
                if lean:
                    peer.send_event(lean)
            elif self._has_news:
                peer.send_event(self._whole(player))
        if lean is None and player in self._room.connections:
            self._room.in_step.add(player)

    def _whole(self, player: str) -> bytes:
        room = self._room
        if self._top is None:
            self._top, self._whole_top = room.top_rows(), b""
        self._whole_top = self._whole_top or encode(room.standings_message(self._top))
        rows = room.rows_for(player, self._top)
        return self._whole_top if rows is self._top else encode(room.standings_message(rows))

    def _lean(self, player: str) -> bytes:
        """Empty if there is nothing to tell."""
        room, own_changes = self._room, cast(list[Change] | None, [])
        own = None if player in self._on_top else room.leaderboard.entry(player)
        if own or player in room.held_own:
            held = room.held_own.setdefault(player, HeldRows())
            own_changes = held.update([room.row(own)] if own else [], self._may_wait)
        if self._changes is None or own_changes is None or player not in room.in_step:
            return self._whole_for_lean(player)
        return self._partial(self._changes + own_changes) if own_changes else self._partial_top

    def _whole_for_lean(self, player: str) -> bytes:
        """The table as it is held, since the next changes will be counted from that."""
        room = self._room
        room.in_step.add(player)
        own = room.held_own[player].rows() if player in room.held_own else []
        if own:
            return self._held([*room.held_top.rows(), *own])
        return self._held_top

    @cached_property
    def _held_top(self) -> bytes:
        return self._held(self._room.held_top.rows())

    def _held(self, rows: list[Standing]) -> bytes:
        message = self._room.standings_message(rows)
        message.player_count, message.host_online = self._room.held_heading
        return encode(message)

    def _partial(self, changes: list[Change]) -> bytes:
        if not changes and not self._has_new_heading:
            return b""
        return encode(
            PartialStandings(
                race=self._room.code,
                partial=True,
                hidden=False,
                player_count=self._room.held_heading[0],
                standings=changes,
            )
        )

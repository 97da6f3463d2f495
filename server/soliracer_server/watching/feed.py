"""One player's boards on their way to this server's spectators.

It reads the log of moves, so a move does nothing for it. It holds one position, and the moves
that are not yet due. Each is timed from a moment by which its player had been sent its board.
"""

from collections import deque
from typing import NamedTuple

from soliracer_client.protocol.replies import Spectated

from ..core.peer import encode
from ..core.site import Site
from ..core.topics import Topic
from ..races.live.room import Room
from ..races.store import attempts
from ..races.store.rows import Attempt
from ..workers.turns import in_turns

# A step's time is taken before its commit, and its board is sent after it.
COMMIT_MS = 1000
# In one turn of one feed: a crowd gets fewer of a fast player's boards, and always the last.
FRAMES_AT_ONCE = 1000
BOARDS_AT_ONCE = 50


def feed_name(race: str, player: str) -> str:
    return f"board:{race}:{player}"


def is_still_racing(room: Room, player: str) -> bool:
    attempt = room.leaderboard.attempts.get(player)
    if attempt is None or attempt.ended or room.race.state == "finished":
        return False
    # One who was voided in mid-game may be restored.
    return attempt.status == "playing" or not attempt.removed


class _Queued(NamedTuple):
    sent_by: int
    """On the player's own clock, which stands still in an outage."""
    seq: int
    moves: str


class Feed(Topic):
    def __init__(self, room: Room, player: str) -> None:
        super().__init__(feed_name(room.code, player))
        self.room = room
        self.player = player
        self.frame: bytes | None = None
        """The last board that went out, with which a new follower begins."""
        self.is_dealt = False
        self._position = room.opening.position
        self._queue: deque[_Queued] = deque()
        self._read_seq: int | None = None
        self._first_seq = self.attempt.seq
        self._reviewed: object = None

    @property
    def attempt(self) -> Attempt:
        return self.room.leaderboard.attempts[self.player]

    @property
    def awaits_deal(self) -> bool:
        return self._read_seq is None and not self.is_dealt and self.attempt.status != "waiting"

    def drop_barred(self) -> None:
        """Those who have entered the race since they asked, or who follow it no longer."""
        room = self.room
        if self._reviewed != (state := (room.race.revision, len(room.followers))):
            self._reviewed = state
            for peer in list(self.followers):
                if peer not in room.followers or is_still_racing(room, peer.player.id):
                    self.drop_follower(peer)

    async def read(self, site: Site) -> None:
        """Up to the `seq` that the room shows, whose board has gone to its player."""
        attempt = self.attempt
        seq, started_at = attempt.seq, attempt.started_at
        if started_at is None:
            return
        read_seq, now = self._read_seq or 0, site.now()
        steps = await attempts.log(site.db, attempt.id, read_seq) if seq > read_seq else []
        if self._read_seq is None:
            # A player may come late, so the race's start says nothing of the opening board.
            dealt_by = now if self.is_dealt else self.room.race.finished_at
            if steps:
                dealt_by = started_at + steps[0].elapsed_ms
            if dealt_by is None:
                return
            self._queue.append(_Queued(dealt_by - started_at, 0, ""))
        for step in steps:
            if read_seq <= step.from_seq < seq:
                made_at = started_at + step.elapsed_ms
                is_old = step.from_seq < self._first_seq
                sent_by = min(now, made_at + COMMIT_MS) if is_old else now
                self._queue.append(
                    _Queued(
                        sent_by - started_at, step.from_seq + len(step.moves.split()), step.moves
                    )
                )
        self._read_seq = max(seq, read_seq)

    async def take_due(self, now: int) -> list[bytes]:
        """Each is encoded once, for every follower."""
        elapsed_ms = now - (self.attempt.started_at or 0)
        sent_by, due = elapsed_ms - (self.room.race.show_boards_s or 0) * 1000, []
        while self._queue and self._queue[0].sent_by <= sent_by:
            due.append(self._queue.popleft())
        if not due:
            return []
        most = min(max(FRAMES_AT_ONCE // (len(self.followers) or 1), 1), BOARDS_AT_ONCE)
        shown_from = due[-most:][0].seq
        if self.frame is None:
            # The first spectator begins where the game is, and not at its start.
            shown_from = max(shown_from, min(self._first_seq, due[-1].seq))
        frames = []
        async for queued in in_turns(due):
            for move in queued.moves.split():
                self._position = self._position.play(move)
            if queued.seq >= shown_from:
                race, view = self.room.code, self._position.view
                event = Spectated(race=race, player=self.player, seq=queued.seq, view=view)
                frames.append(encode(event))
        return frames

"""House bots: opponents that the server plays, through the same moves as anyone.

The server that starts a race plays its bots. Any other takes over one that has stopped moving, so
they carry on after a restart or a server's death. If two play one, the compare-and-set takes one
move, and whoever sees a move that is not its own leaves the bot to the other.
"""

import asyncio
import logging
import random
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from soliracer_client.protocol.common import HouseLevel
from soliracer_engine import IllegalMove

from ..core import limits
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Unavailable
from ..races.live.room import Room
from ..races.live.rooms import Rooms
from ..races.moves import playing
from ..races.store import attempts, races
from ..races.store.edit import RaceEdit
from ..workers.worker import JobFailed, Worker
from .thinking import choose_move

log = logging.getLogger(__name__)


class Style(NamedTuple):
    bot: str
    move_ms: int
    """The average time between moves."""

    def most_moves(self, time_limit_s: int) -> int:
        return time_limit_s * 1000 // self.move_ms


STYLES: dict[HouseLevel, Style] = {
    "easy": Style("random", 2500),
    "medium": Style("greedy", 2500),
    "hard": Style("expert", 1800),
    "master": Style("master", 1400),
}
CHORE = "house bots"
HURRIED_MOVE_S = 0.002
NAP_S = 0.5
LOOK_AGAIN_MS = 500
# The slowest bot hesitates for less.
STUCK_MS = 5000
NICENESS = 10


def _only_house_bots_play(room: Room) -> bool:
    return all(room.leaderboard.attempts[player].house for player in room.leaderboard.playing)


class HouseBots:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._worker = Worker(NICENESS)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._started_here: set[str] = set()
        self._seen: dict[tuple[str, int], int] = {}
        """When each bot that is not played here was first seen at its present move."""
        self._look_at = 0
        site.closing.push_async_callback(self._close)

    async def play_in(self, edit: RaceEdit) -> None:
        """Have this server play the bots of a race that is about to start, and the others watch."""
        edit.tx.after_commit.append(partial(self._started_here.add, edit.race.code))
        await self._site.chores.wake_everywhere(edit.tx, CHORE)

    async def adopt(self) -> int | None:
        """Start to play for the house bots that are this server's, or that nobody plays.

        It looks again for as long as any is in a race that has started.
        """
        site, announced = self._site, set(self._started_here)
        if site.presence.servers > 1 and not announced and site.now() < self._look_at:
            # Every start wakes every server, and one that is watching already need not look.
            return self._look_at
        bots, now = await attempts.started_house_bots(site.db), site.now()
        self._tasks = {player: task for player, task in self._tasks.items() if not task.done()}
        seen, self._seen = self._seen, {}
        for code, player, is_playing, seq in bots:
            if is_playing and player not in self._tasks:
                since = self._seen[player, seq] = seen.get((player, seq), now)
                if site.presence.servers == 1 or code in announced or now - since >= STUCK_MS:
                    self._tasks[player] = asyncio.create_task(self._run(code, player))
        counting_down = {code for code, _, is_playing, _ in bots if not is_playing}
        self._started_here -= announced - counting_down
        # The later servers look seldom, so that the site's looks do not multiply with them.
        turns = 1 if self._started_here else 1 + 4 * site.presence.rank
        self._look_at = now + turns * LOOK_AGAIN_MS if bots else 0
        return self._look_at or None

    async def _close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)
        await self._worker.close()

    async def _run(self, code: str, player: str) -> None:
        site = self._site
        try:
            race = await races.get(site.db, code)
            assert race is not None
            room = await site.get(Rooms).open(race)
            seq = room.leaderboard.attempts[player].seq
            while player in room.leaderboard.playing:
                await self._wait_for_turn(room, player)
                if room.leaderboard.attempts[player].seq != seq:
                    return
                # Another server may move first, or the clock run out.
                with suppress(Refusal):
                    await self._move(room, player)
                    seq += 1
        except Unavailable:
            pass
        except Exception:
            site.metrics.faults.inc()
            log.exception("A house bot failed in race %s", code)

    async def _wait_for_turn(self, room: Room, player: str) -> None:
        """Keep a human pace, unless everyone else has ended and is waiting for the result."""
        hesitation = random.uniform(0.5, 1.5)
        await asyncio.sleep(HURRIED_MOVE_S)
        while not _only_house_bots_play(room):
            attempt = room.leaderboard.attempts[player]
            assert attempt.house and attempt.started_at is not None
            due_at = (
                attempt.started_at + attempt.elapsed_ms + STYLES[attempt.house].move_ms * hesitation
            )
            wait_s = (due_at - self._site.now()) / 1000
            if wait_s <= 0:
                return
            await asyncio.sleep(min(wait_s, NAP_S))

    async def _move(self, room: Room, player: str) -> None:
        site, level = self._site, room.leaderboard.attempts[player].house
        board = await site.get(Rooms).board(room, player)
        if level is None or board.status != "playing":
            return
        style = STYLES[level]
        # A hurried move has the time of the bot's own pace, so hurrying gains it nothing.
        paced_at = board.started_at + room.leaderboard.attempts[player].elapsed_ms + style.move_ms
        at = paced_at if _only_house_bots_play(room) else 0
        if at > board.ends_at:
            await playing.resign(site, room, player, "timeout")
            return
        try:
            most_moves = style.most_moves(room.race.time_limit_s)
            move = await self._worker.run(choose_move, player, style.bot, most_moves, board)
            if move is not None and board.seq < limits.MOVES_PER_ATTEMPT:
                await playing.play(
                    site, room, player, board.seq, [move], min(at, board.ends_at - 1)
                )
                return
        except (JobFailed, IllegalMove):
            # It would fail on this board for ever, and keep the race from finishing.
            site.metrics.faults.inc()
            log.exception("A house bot resigns race %s after a fault", room.code)
        await playing.resign(site, room, player)

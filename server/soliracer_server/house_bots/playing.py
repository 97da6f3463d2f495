"""House bots: opponents that the server plays, through the same moves as anyone.

No server owns one. Each finds them in the database and moves when a move is due; if two do so
at once, the compare-and-set takes one. So they carry on after a restart or a server's death.
"""

import asyncio
import logging
import random
from contextlib import suppress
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
HURRIED_MOVE_S = 0.002
NAP_S = 0.5
LOOK_AGAIN_MS = 500
NICENESS = 10


def _only_house_bots_play(room: Room) -> bool:
    return all(room.leaderboard.attempts[player].house for player in room.leaderboard.playing)


class HouseBots:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._worker = Worker(NICENESS)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        site.closing.push_async_callback(self._close)

    async def adopt(self) -> int | None:
        """Start to play for every house bot that has no task here, or whose task has failed.

        It looks again for as long as any is in a race that has started.
        """
        started, _ = await attempts.count_house_bots(self._site.db, None)
        self._tasks = {player: task for player, task in self._tasks.items() if not task.done()}
        for code, player in await attempts.playing_house_bots(self._site.db):
            if player not in self._tasks:
                self._tasks[player] = asyncio.create_task(self._run(code, player))
        return self._site.now() + LOOK_AGAIN_MS if started else None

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
            while player in room.leaderboard.playing:
                await self._wait_for_turn(room, player)
                # Another server may move first, or the clock run out.
                with suppress(Refusal):
                    await self._move(room, player)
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

"""Telling the other servers what happened here, and taking in what happened there.

A word of gossip is an edited race's code, or a committed move with the numbers of its row. It can
be lost, so now and then everything is read again.
"""

from collections.abc import Iterable
from itertools import chain, starmap
from typing import cast

from soliracer_engine.ranking import Status

from ...core.site import Site
from ...db.database import Unavailable
from ...db.steps import Step
from ...workers.turns import in_turns
from ..game import Game
from ..store import attempts, races
from .room import Room
from .rooms import Rooms

GOSSIP_EVERY_S = 0.2


class Exchange:
    def __init__(self, site: Site) -> None:
        self._db = site.db
        self._rooms = site.get(Rooms)
        self._moved: dict[int, tuple[str, str, Step]] = {}
        self._edited: set[str] = set()
        self._early: list[str] = []
        """Moves in races that were loading, and may have read the row just before."""

    def note_edit(self, code: str) -> None:
        """Have a committed edit read back, here and on the other servers."""
        self._edited.add(code)

    def note_move(self, room: Room, player: str, game: Game, step: Step) -> None:
        room.games[player] = game
        self._moved[step.attempt] = room.code, player, step
        self._rooms.advance(room, player, step)

    async def exchange(self) -> None:
        edited, self._edited, moved, self._moved = self._edited, set(), self._moved, {}
        try:
            words = await self._db.exchange_gossip(
                chain(edited, starmap(write_move, moved.values()))
            )
            if words is None:
                await self._read_edits(self._rooms.codes())
                await self._read_moves()
                return
            await self._read_edits(edited.union(word for word in words if is_code(word)))
        except Unavailable:
            self._edited |= edited
            self._moved = moved | self._moved
            raise
        early, self._early = self._early, []
        async for word in in_turns(chain(early, words)):
            if not is_code(word) and (room := self._rooms.loaded(race_of(word))):
                if room.loaded:
                    await self._take_move(room, *read_move(word))
                else:
                    self._early.append(word)

    async def _take_move(self, room: Room, player: str, step: Step) -> None:
        held = room.leaderboard.attempts.get(player)
        is_news = held and held.status == "playing" and step.seq > held.seq
        if is_news and step.attempt not in room.committing:
            # It waited to be sent, and to be read.
            self._rooms.advance(room, player, step, age_s=2 * GOSSIP_EVERY_S)
            if player in room.connections:
                room.send_board(player, await self._rooms.board(room, player))

    async def _read_edits(self, codes: Iterable[str]) -> None:
        held = {code: room for code in codes if (room := self._rooms.loaded(code))}
        rooms = {code: room for code, room in held.items() if room.loaded}
        # One that is loading may have read its race before the edit, so it is looked at next time.
        self._edited |= held.keys() - rooms.keys()
        for code, revision in (await races.revisions(self._db, rooms) if rooms else {}).items():
            if revision > rooms[code].race.revision:
                await self._rooms.refresh(rooms[code])

    async def _read_moves(self) -> None:
        """Learn of every move made elsewhere, in a few queries."""
        rooms = {room.code: room for room in self._rooms.all()}
        seqs: dict[int, int] = {}
        async for room in in_turns(rooms.values()):
            seqs |= room.leaderboard.playing_seqs()
        async for chunk in attempts.moved_past(self._db, seqs):
            async for attempt in in_turns(chunk):
                room = rooms[attempt.race]
                is_news = attempt.seq > room.leaderboard.attempts[attempt.player].seq
                if is_news and attempt.id not in room.committing:
                    await self._rooms.absorb(room, room.race, [attempt])


def write_move(race: str, player: str, step: Step) -> str:
    """What the standings need, and no card."""
    return (
        f"{race},{player},{step.status},{step.attempt},{step.seq},{step.elapsed_ms},"
        f"{step.score},{step.score_ms},{step.score_seq}"
    )


def is_code(word: str) -> bool:
    return "," not in word


def race_of(word: str) -> str:
    return word.partition(",")[0]


def read_move(word: str) -> tuple[str, Step]:
    """The player, and a step without its moves."""
    _, player, status, *numbers = word.split(",")
    attempt, seq, elapsed_ms, score, score_ms, score_seq = map(int, numbers)
    ending = cast(Status, status)
    return player, Step(attempt, seq, seq, "", elapsed_ms, score, score_ms, score_seq, ending)

"""Telling the other servers that hold a race what happened here, and taking in what they tell.

Most races are held by one server, and cause no gossip. A word of it is a committed move with the
numbers of its row, or says what to read again of a race. It can be lost, so now and then everything
is read again.

A server that takes up a race stores that it does, and only then looks for the other holders, so of
two that come at once at least one finds the other. Whoever learns of a holder tells it to read what
it may have missed until then. Whoever loses one reads the moves again: it may have gone before it
knew whom to tell.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import cast

from soliracer_engine.ranking import Status

from ...core.presence import HOLDER
from ...core.site import Site
from ...db.database import Unavailable
from ...db.steps import Step
from ...workers.turns import in_turns
from ..game import Game
from ..store import attempts, races
from .room import Room
from .rooms import Rooms

GOSSIP_EVERY_S = 0.2
EDITS, PRESENCE, MOVES = SUBJECTS = "edits", "presence", "moves"


class Exchange:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._db = site.db
        self._rooms = site.get(Rooms)
        self._moved: dict[int, tuple[Room, str, Step]] = {}
        """It holds the rooms, since a room's other holders are forgotten with it."""
        self._changed: set[tuple[str, str]] = set()
        """Each a race and a subject, for whichever servers turn out to hold it."""
        self._newcomers: list[tuple[str, str]] = []
        self._unread: list[str] = []
        """Words for this server."""
        self._owed_boards: set[int] = set()
        """Attempts whose word was taken in, and is to come again because their board failed."""
        site.presence.on_stored.append(self._note_presence)

    def note_edit(self, code: str) -> None:
        """Have a committed edit read back, here and on the other servers."""
        self._changed.add((code, EDITS))
        self._unread.append(f"{code},{EDITS}")

    def note_move(self, room: Room, player: str, game: Game, step: Step) -> None:
        room.games[player] = game
        if room.code in self._rooms.other_holders:
            self._moved[step.attempt] = room, player, step
        room.note_move(player, step)

    def _note_presence(self, stored: list[tuple[str, str]]) -> None:
        for topic, player in stored:
            self._changed.add((topic, PRESENCE))
            if player == HOLDER and self._rooms.loaded(topic):
                self._unread += [f"{topic},{subject}" for subject in SUBJECTS]
                self._site.chores.wake("gossip")

    async def forget_lost_servers(self) -> None:
        self._unread += [f"{room.code},{PRESENCE}" for room in self._rooms.all()]

    async def exchange(self) -> None:
        heard = await self._tell()
        self._site.notices.of_topics.hear(heard)
        if heard is None:
            heard = [f"{code},{subject}" for code in self._rooms.codes() for subject in SUBJECTS]
        words, self._unread = [*self._unread, *heard], []
        try:
            if words:
                await self._take(words)
        except Unavailable:
            self._unread = [*dict.fromkeys((*words, *self._unread))]
            raise
        self._owed_boards.clear()
        if self._newcomers:
            self._site.chores.wake("gossip")

    async def _tell(self) -> Collection[str] | None:
        changed, moved, newcomers = self._changed, self._moved, self._newcomers
        self._changed, self._moved, self._newcomers = set(), {}, []
        words: dict[str, list[str]] = defaultdict(list)
        try:
            if changed and self._db.is_networked:
                topics = {topic for topic, _ in changed}
                for code, server in await self._site.presence.other_holders(topics):
                    subjects = (each for each in SUBJECTS if (code, each) in changed)
                    words[server] += [f"{code},{subject}" for subject in subjects]
            for code, server in newcomers:
                words[server].append(f"{code},{MOVES}")
            for room, player, step in moved.values():
                word = write_move(room.code, player, step)
                for server in self._rooms.other_holders.get(room.code, ()):
                    words[server].append(word)
            return await self._db.exchange_gossip(words)
        except Unavailable:
            self._changed |= changed
            self._moved = moved | self._moved
            self._newcomers += newcomers
            raise

    async def _take(self, words: list[str]) -> None:
        stale: dict[str, dict[str, Room]] = {subject: {} for subject in SUBJECTS}
        moves: list[tuple[Room, str]] = []
        async for word in in_turns(words):
            code, _, rest = word.partition(",")
            if (room := self._rooms.loaded(code)) is None:
                continue
            if not room.loaded:
                # It may have read its rows just before this happened.
                self._unread.append(word)
            elif rest in stale:
                stale[rest][code] = room
            else:
                moves.append((room, word))
        if stale[PRESENCE]:
            await self._read_holders(stale[PRESENCE])
        if stale[EDITS]:
            await self._read_edits(stale[EDITS])
        if stale[MOVES]:
            await self._read_moves(stale[MOVES])
        async for room, word in in_turns(moves):
            await self._take_move(room, *read_move(word))

    async def _take_move(self, room: Room, player: str, step: Step) -> None:
        held = room.leaderboard.attempts.get(player)
        if held is None or step.attempt in room.committing:
            return
        if held.status == "playing" and step.seq > held.seq:
            # It waited to be sent, and to be read.
            room.note_move(player, step, age_s=2 * GOSSIP_EVERY_S)
        elif step.attempt not in self._owed_boards:
            return
        if player in room.connections:
            self._owed_boards.add(step.attempt)
            room.send_board(player, await self._rooms.board(room, player))
            self._owed_boards.discard(step.attempt)

    async def _read_holders(self, rooms: dict[str, Room]) -> None:
        holders = self._rooms.other_holders
        before = {code: holders[code] for code in rooms if code in holders}
        self._newcomers += await self._rooms.read_presence([*rooms.values()])
        left = (code for code, old in before.items() if not old <= holders.get(code, set()))
        self._unread += [f"{code},{MOVES}" for code in left]

    async def _read_edits(self, rooms: dict[str, Room]) -> None:
        for code, revision in (await races.revisions(self._db, rooms)).items():
            await self._rooms.catch_up_to(rooms[code], revision)

    async def _read_moves(self, rooms: dict[str, Room]) -> None:
        """Learn of every move made elsewhere, in a few queries."""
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


def read_move(word: str) -> tuple[str, Step]:
    """The player, and a step without its moves."""
    _, player, status, *numbers = word.split(",")
    attempt, seq, elapsed_ms, score, score_ms, score_seq = map(int, numbers)
    ending = cast(Status, status)
    return player, Step(attempt, seq, seq, "", elapsed_ms, score, score_ms, score_seq, ending)

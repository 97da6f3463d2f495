"""Keeping the races in memory equal to the database, and telling followers what changed.

An edit, here or on another server, reaches followers in one way only: `refresh` reads it back
and sends the difference. A move made here is the one shortcut, through `note_move`.
"""

import time
from collections.abc import Collection, Iterable
from weakref import WeakValueDictionary, finalize

from soliracer_client.protocol.replies import Board

from ..logic.codes import is_secret
from ..logic.game import Game
from ..logic.table import Table
from ..store import attempts, leagues, races
from ..store.database import Database
from ..store.rows import Attempt, RaceRow, Step
from ..turns import in_turns
from .peer import Peer, encode
from .room import Room

LARGE_FIELD = 200
LARGE_LINGER_S = 300
RACE_FRAMES_AT_ONCE = 10


def _headline(race: RaceRow) -> object:
    return race.state, race.host, race.starts_at, race.rematch


class Rooms:
    def __init__(self, db: Database) -> None:
        self._db = db
        # A room lasts while a follower, a request or a house bot holds it.
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        # A large one is slow to load, so it is also held for a while after its last use.
        self._lingering: dict[Room, float] = {}
        # Freeing its table at a stroke would hold up moves, so that outlives the room.
        self._discarded: list[Table] = []
        self._to_announce: set[str] = set()
        self.outdated_standings: set[Room] = set()

    def __len__(self) -> int:
        return len(self._rooms)

    def loaded(self, code: str) -> Room | None:
        return self._rooms.get(code)

    async def open(self, race: RaceRow) -> Room:
        """The room of `race`, at least as new as that row."""
        room = self._rooms.get(race.code)
        if room is None:
            room = self._rooms[race.code] = Room(race)
            finalize(room, self._discarded.append, room.table)
        if not room.loaded or room.race.revision < race.revision:
            await self.refresh(room)
        if room.table.count() > LARGE_FIELD:
            self._lingering[room] = time.monotonic() + LARGE_LINGER_S
        return room

    async def release_unused(self) -> None:
        now = time.monotonic()
        self._lingering = {room: until for room, until in self._lingering.items() if until > now}
        while self._discarded:
            async for _ in in_turns(self._discarded.pop().dismantle()):
                pass

    def due(self, now: int) -> list[str]:
        """The races held here that time has changed, though another server may have stored it."""
        return [code for code, room in self._rooms.items() if room.is_due(now)]

    def holding(self, player: str) -> list[str]:
        return [code for code, room in self._rooms.items() if player in room.table.attempts]

    async def note_edit(self, code: str) -> None:
        """Spread a committed edit."""
        self._to_announce.add(code)
        if room := self._rooms.get(code):
            await self.refresh(room)

    def note_move(self, room: Room, player: str, game: Game, step: Step) -> None:
        room.table.advance(player, step)
        room.games[player] = game
        self._to_announce.add(room.code)
        self.outdated_standings.add(room)

    async def refresh(self, room: Room, *, also: Iterable[int] = ()) -> None:
        """Read what was edited, and `also` these attempts, whose moves may be news."""
        async with room.refreshing:
            # The race first: attempts read after it are at least as new as it is.
            race = await races.get(self._db, room.code)
            assert race is not None
            if not room.loaded:
                # Best first, so that each row goes in near the end of the table, which is cheap.
                ids = await attempts.ids_best_first(self._db, race)
                async for chunk in attempts.with_ids(self._db, ids):
                    async for attempt in in_turns(chunk):
                        room.table.merge(attempt)
                room.race, room.loaded = race, True
                return
            rows: list[Attempt] = []
            outsiders: list[Peer] = []
            if race.revision != room.race.revision:
                async for chunk in attempts.changed_since(self._db, room.code, room.race.revision):
                    rows += chunk
                if race.state == "finished":
                    also = [*also, *self._playing_seqs(room)]
                if race.private:
                    outsiders = await self._drop_outsiders(room)
            async for chunk in attempts.with_ids(self._db, list(also)):
                rows += chunk
            await self._absorb(room, race, rows)
            # All that they may still hear is how their own attempt ended.
            for peer in outsiders:
                own = room.table.attempts.get(peer.player.id)
                if own and own.ended:
                    peer.send_board(await self.board(room, own.player))

    async def exchange_hints(self) -> None:
        changed, self._to_announce = self._to_announce, set()
        hinted = await self._db.exchange_hints(changed)
        await self._catch_up(list(self._rooms) if hinted is None else hinted)

    async def _catch_up(self, codes: Collection[str]) -> None:
        """Learn of other servers' moves and edits, in a few queries for all of `codes`."""
        rooms = {code: room for code in codes if (room := self._rooms.get(code)) and room.loaded}
        if not rooms:
            return
        for code, revision in (await races.revisions(self._db, rooms)).items():
            if revision > rooms[code].race.revision:
                await self.refresh(rooms[code])
        seqs: dict[int, int] = {}
        async for room in in_turns(rooms.values()):
            seqs |= self._playing_seqs(room)
        async for chunk in attempts.moved_past(self._db, seqs):
            async for attempt in in_turns(chunk):
                room = rooms[attempt.race]
                is_news = attempt.seq > room.table.attempts[attempt.player].seq
                if is_news and attempt.id not in room.committing:
                    await self._absorb(room, room.race, [attempt])

    @staticmethod
    def _playing_seqs(room: Room) -> dict[int, int]:
        """By the attempt's id."""
        playing = map(room.table.attempts.__getitem__, room.table.playing)
        return {attempt.id: attempt.seq for attempt in playing}

    async def _drop_outsiders(self, room: Room) -> list[Peer]:
        """Cut off those whose membership or link has gone since they began to follow."""
        assert room.race.league is not None
        followers = dict(room.followers)
        league = await leagues.get(self._db, room.race.league)
        assert league is not None
        members = await leagues.members_among(self._db, league.id, room.connections)
        outsiders = [
            peer
            for peer, link in followers.items()
            if peer.player.id not in members and not is_secret(link, league.view_link)
        ]
        for peer in outsiders:
            room.drop_follower(peer)
        return outsiders

    async def _absorb(self, room: Room, race: RaceRow, rows: list[Attempt]) -> None:
        new_boards: list[str] = []
        new_removals: list[str] = []
        for attempt in rows:
            player = attempt.player
            held = room.table.attempts.get(player)
            before = (held.seq, held.status) if held else (0, "waiting")
            removed = held.removed if held else None
            if room.table.merge(attempt):
                self.outdated_standings.add(room)
                merged = room.table.attempts[player]
                if (merged.seq, merged.status) != before:
                    new_boards.append(player)
                if merged.removed != removed:
                    new_removals.append(player)
        is_news = _headline(race) != _headline(room.race)
        room.race = race

        # A board comes after the race that begins it, and before the race that ends it.
        if race.state == "finished":
            try:
                await self._send_boards(room, new_boards)
            finally:
                room.games.clear()
                await self._send_race(room, list(room.connections) if is_news else new_removals)
        else:
            await self._send_race(room, list(room.connections) if is_news else new_removals)
            await self._send_boards(room, new_boards)

    async def _send_race(self, room: Room, players: list[str]) -> None:
        async for start in in_turns(range(0, len(players), RACE_FRAMES_AT_ONCE)):
            top = room.top_rows()
            for player in players[start : start + RACE_FRAMES_AT_ONCE]:
                for peer in room.connections.get(player, ()):
                    peer.send_event(encode(room.race_message(player, top)))

    async def _send_boards(self, room: Room, players: list[str]) -> None:
        async for player in in_turns(players):
            if player in room.connections:
                room.send_board(player, await self.board(room, player))

    async def board(self, room: Room, player: str) -> Board:
        game = await self.game(room, player)
        return room.board_message(room.table.attempts[player], game)

    async def game(self, room: Room, player: str) -> Game:
        """The player's game at the `seq` that the table shows, replayed if it is not at hand."""
        game = room.games.get(player, room.opening)
        while game.seq != (attempt := room.table.attempts[player]).seq:
            game = await self._replay(room, attempt.id, attempt.seq)
        if room.race.state != "finished":
            room.games[player] = game
        return game

    async def _replay(self, room: Room, attempt: int, seq: int) -> Game:
        game = room.opening
        async for step in in_turns(await attempts.log(self._db, attempt)):
            if game.seq >= seq:
                break
            game = game.after(step.moves.split(), step.elapsed_ms)
        if game.seq != seq:
            raise RuntimeError(f"The database has lost moves of race {room.code}: restart.")
        return game

"""Keeping the races in memory equal to the database, and telling followers what changed.

An edit, here or on another server, reaches followers in one way only: `refresh` reads it back
and sends the difference. A move is the one shortcut: it comes from its commit, or as gossip.
"""

import time
from collections import ChainMap, defaultdict
from collections.abc import Iterable
from functools import partial
from weakref import WeakValueDictionary, finalize

from soliracer_client.protocol.replies import Board

from ...core.peer import Peer, encode
from ...core.presence import HOLDER
from ...core.site import Site
from ...db.database import Unavailable
from ...db.together import Together
from ...players import store as players
from ...workers.turns import in_turns
from ..game import Game
from ..hooks import final_fields, outsiders
from ..store import attempts, races
from ..store.rows import Attempt, RaceRow
from .leaderboard import Leaderboard
from .replays import Line, Replays
from .room import Room

SMALL_FIELD = 20
LARGE_FIELD = 200
LARGE_LINGER_S = 300
RACE_FRAMES_AT_ONCE = 10
# Until the other servers know that a race is held here, they tell nothing of it.
SAY_HELD_MS = 50


def _announced_fields(race: RaceRow) -> object:
    return race.state, race.host, race.starts_at, race.rematch


def _board_fields(attempt: Attempt | None) -> object:
    if attempt is None:
        return 0, "waiting", None
    return attempt.seq, attempt.status, attempt.started_at


class Rooms:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._db = site.db
        self.stored_races = Together(partial(races.with_codes, site.db))
        self._stored_attempts = Together(partial(attempts.by_id, site.db))
        self._small_fields = Together(partial(attempts.by_race, site.db))
        # A room lasts while a follower, a request or a house bot holds it.
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        # A large one is slow to load, so it is also held for a while after its last use.
        self._lingering: dict[Room, float] = {}
        # Freeing its table at a stroke would hold up moves, so that outlives the room.
        self._discarded: list[tuple[str, Leaderboard]] = []
        self._owed_boards: dict[Room, set[str]] = {}
        self.outdated_standings: set[Room] = set()
        self.other_holders: dict[str, set[str]] = {}
        """The servers that want news of a race, for the few races that several hold."""
        site.presence.watchers.append(self._note_presence)
        site.metrics.races_in_memory.set_function(self.__len__)

    def __len__(self) -> int:
        return len(self._rooms)

    def loaded(self, code: str) -> Room | None:
        return self._rooms.get(code)

    def all(self) -> list[Room]:
        return [room for room in self._rooms.values() if room.loaded]

    def codes(self) -> list[str]:
        return list(self._rooms)

    async def open(self, race: RaceRow) -> Room:
        """The room of `race`, at least as new as that row."""
        room = self._rooms.get(race.code)
        if room is None:
            room = self._rooms[race.code] = Room(race, self._site.presence, self.outdated_standings)
            finalize(room, self._discarded.append, (race.code, room.leaderboard))
            if self._db.is_networked:
                self._site.presence.note(race.code, HOLDER, online=True)
                self._site.chores.wake("presence", self._site.now() + SAY_HELD_MS)
        await self.catch_up_with(race)
        if room.leaderboard.count() > LARGE_FIELD:
            self._lingering[room] = time.monotonic() + LARGE_LINGER_S
        return room

    async def release_unused(self) -> None:
        now = time.monotonic()
        self._lingering = {room: until for room, until in self._lingering.items() if until > now}
        while self._discarded:
            code, leaderboard = self._discarded.pop()
            if code not in self._rooms:
                self._site.presence.note(code, HOLDER, online=False)
                self.other_holders.pop(code, None)
            async for _ in in_turns(leaderboard.dismantle()):
                pass

    async def catch_up_with(self, race: RaceRow) -> None:
        if room := self._rooms.get(race.code):
            await self.catch_up_to(room, race.revision)

    async def catch_up_to(self, room: Room, revision: int) -> None:
        """Of many who wait for the same edits, the first reads them."""
        if not room.loaded or room.race.revision < revision:
            async with room.refreshing:
                if not room.loaded or room.race.revision < revision:
                    await self._read(room)

    async def note_rename(self, player: str) -> None:
        """A room that is loading may have read the old name, so this waits for its lock."""
        codes = await attempts.races_of(self._db, player) if self._rooms else []
        for room in filter(None, map(self._rooms.get, codes)):
            async with room.refreshing:
                held = room.leaderboard.attempts.get(player)
                if held and (row := await players.get(self._db, player)):
                    room.leaderboard.attempts[player].name = row.name
                    room.outdate()

    async def read_presence(self, rooms: list[Room]) -> list[tuple[str, str]]:
        """Learn who has these races on other servers. Returns each race with a new holder of it."""
        online: dict[str, set[str]] = defaultdict(set)
        holders: dict[str, set[str]] = defaultdict(set)
        for code, player, server in await self._site.presence.elsewhere(
            room.code for room in rooms
        ):
            if player == HOLDER:
                holders[code].add(server)
            else:
                online[code].add(player)
        newcomers = []
        for room in rooms:
            code, known = room.code, self.other_holders.pop(room.code, set())
            if code in holders:
                self.other_holders[code] = holders[code]
                newcomers += [(code, server) for server in holders[code] - known]
            if room.online_elsewhere != online[code]:
                room.online_elsewhere = online[code]
                if room.loaded:
                    room.outdate()
        return newcomers

    def _note_presence(self, topic: str, player: str) -> None:
        if player != HOLDER and (room := self._rooms.get(topic)):
            room.outdate(only_row_of=player)

    async def refresh(self, room: Room, *, also: Iterable[int] = ()) -> None:
        """Read what was edited, and `also` these attempts, whose moves may be news."""
        also = list(also)
        if room.loaded and await self._is_current(room, also):
            return
        async with room.refreshing:
            await self._read(room, also)

    async def _is_current(self, room: Room, ids: list[int]) -> bool:
        """It mostly is, and a crowd can find that out together, without the room's lock."""
        for attempt in ids:
            stored = await self._stored_attempts.get(attempt)
            held = stored and room.leaderboard.attempts.get(stored.player)
            if not (stored and held and stored.seq <= held.seq):
                return False
        race = await self.stored_races.get(room.code)
        return bool(race and race.revision <= room.race.revision) and not room.refreshing.locked()

    async def _read(self, room: Room, also: Iterable[int] = ()) -> None:
        # The race first: attempts read after it are at least as new as it is.
        race = await self.stored_races.get(room.code)
        assert race is not None
        if race.state == "finished" and (not room.loaded or race.revision != room.race.revision):
            found = await self._site.run(final_fields, race)
            room.final_fields = dict(ChainMap(*map(dict, found)))
            if room.loaded and room.final_fields:
                room.outdate()
            room.forget_top()
        if not room.loaded:
            await self._site.notices.of_topics.hold(room)
            if self._site.presence.servers > 1:
                await self.read_presence([room])
            await self._load_field(room, race)
            room.race, room.loaded = race, True
            return
        rows: list[Attempt] = []
        dropped: list[Peer] = []
        if race.revision != room.race.revision:
            async for chunk in attempts.changed_since(self._db, room.code, room.race.revision):
                rows += chunk
            if race.state == "finished":
                also = [*also, *room.leaderboard.playing_seqs()]
            if race.private:
                dropped = await self._drop_outsiders(room)
        async for chunk in attempts.with_ids(self._db, list(also)):
            rows += chunk
        await self.absorb(room, race, rows)
        # All that they may still hear is how their own attempt ended.
        for peer in dropped:
            own = room.leaderboard.attempts.get(peer.player.id)
            if own and own.ended:
                peer.send_board(await self.board(room, own.player))

    async def _load_field(self, room: Room, race: RaceRow) -> None:
        if race.player_count <= SMALL_FIELD:
            async for attempt in in_turns(await self._small_fields.get(race.code) or ()):
                room.leaderboard.merge(attempt)
            return
        # Best first, so that each row goes in near the end of the table, which is cheap.
        ids = await attempts.ids_best_first(self._db, race)
        async for chunk in attempts.with_ids(self._db, ids):
            async for attempt in in_turns(chunk):
                room.leaderboard.merge(attempt)

    async def _drop_outsiders(self, room: Room) -> list[Peer]:
        """Cut off those who have lost the right to follow since they began to."""
        found = await self._site.run(outsiders, room.race, dict(room.followers))
        dropped = [peer for peers in found for peer in peers]
        for peer in dropped:
            room.drop_follower(peer)
        return dropped

    async def absorb(self, room: Room, race: RaceRow, rows: list[Attempt]) -> None:
        new_boards: list[str] = []
        told: list[str] = []
        latecomers = set(room.leaderboard.late)
        for attempt in rows:
            player = attempt.player
            held = room.leaderboard.attempts.get(player)
            before = _board_fields(held)
            own_news = (held.removed, held.stood_ms) if held else (None, 0)
            if room.leaderboard.merge(attempt):
                room.outdate()
                if held is None and player in room.connections:
                    room.review_presence(player)
                merged = room.leaderboard.attempts[player]
                if _board_fields(merged) != before:
                    new_boards.append(player)
                if (merged.removed, merged.stood_ms) != own_news:
                    told.append(player)
        is_news = _announced_fields(race) != _announced_fields(room.race)
        is_news |= latecomers != room.leaderboard.late
        room.race = race

        # A board comes after the race that begins it, and before the race that ends it.
        if race.state == "finished":
            try:
                await self._send_boards(room, new_boards)
            finally:
                room.games.clear()
                await self._send_race(room, list(room.connections) if is_news else told)
        else:
            await self._send_race(room, list(room.connections) if is_news else told)
            await self._send_boards(room, new_boards)

    async def _send_race(self, room: Room, players: list[str]) -> None:
        async for start in in_turns(range(0, len(players), RACE_FRAMES_AT_ONCE)):
            top = room.top_rows()
            for player in players[start : start + RACE_FRAMES_AT_ONCE]:
                for peer in room.connections.get(player, ()):
                    peer.send_event(encode(room.race_message(player, top)))

    async def _send_boards(self, room: Room, players: list[str]) -> None:
        players = [player for player in players if player in room.connections]
        try:
            await self._mark_dealt(room, players)
            async for player in in_turns(players):
                if player in room.connections:
                    room.send_board(player, await self.board(room, player))
        except Unavailable:
            # No later read would find these boards new.
            self._owed_boards.setdefault(room, set()).update(players)
            raise

    async def send_owed_boards(self) -> None:
        while self._owed_boards:
            room, players = self._owed_boards.popitem()
            async with room.refreshing:
                await self._send_boards(room, list(players))

    async def board(self, room: Room, player: str) -> Board:
        game = await self.game(room, player)
        return room.board_message(room.leaderboard.attempts[player], game)

    async def game(self, room: Room, player: str) -> Game:
        """The player's game at the `seq` that the table shows, replayed if it is not at hand."""
        await self._mark_dealt(room, [player])
        game = room.games.get(player, room.opening)
        while game.seq != (attempt := room.leaderboard.attempts[player]).seq:
            game = await (await self.line(room, attempt)).game_at(attempt.seq)
        if room.race.state != "finished":
            room.games[player] = game
        return game

    async def line(self, room: Room, attempt: Attempt) -> Line:
        return await self._site.get(Replays).line(room.opening, attempt)

    async def _mark_dealt(self, room: Room, players: list[str]) -> None:
        """Who has seen the deal of a rated race counts in it, whatever becomes of this server."""
        if not room.race.notes_dealing:
            return
        entries = (room.leaderboard.attempts[player] for player in players)
        if new := [each for each in entries if each.status == "playing" and not each.dealt]:
            async with self._site.shared.transaction(f"dealt in {room.code}") as tx:
                await attempts.mark_dealt(tx, [each.id for each in new])
            for each in new:
                each.dealt = True

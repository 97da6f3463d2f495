"""Any position of a stored game, without playing all of it again each time."""

import asyncio
from functools import partial
from sys import intern
from weakref import WeakValueDictionary

from cachetools import LRUCache

from ...core.site import Site
from ...db.together import Together
from ...workers.turns import in_turns
from ..game import Game, timed_moves
from ..store import attempts
from ..store.rows import Attempt

STRIDE = 200
MOVES_KEPT = 100_000
SHORT_GAME = 500


class Line:
    """A game's moves with their times, and the position at every `STRIDE`th."""

    def __init__(self, opening: Game) -> None:
        self.moves: list[tuple[str, int]] = []
        self.busy = asyncio.Lock()
        self._marks = [opening]

    async def game_at(self, seq: int) -> Game:
        async with self.busy:
            game = self._marks[min(seq // STRIDE, len(self._marks) - 1)]
            starts = range(game.seq, seq, STRIDE)
            async for start in in_turns(starts, can_queue=seq > SHORT_GAME):
                game = game.replayed(self.moves[start : min(seq, start + STRIDE)])
                if game.seq == len(self._marks) * STRIDE:
                    self._marks.append(game)
        return game


def _read_short_game(text: str) -> list[tuple[str, int]]:
    """The moves are interned, since a position keeps those that undo may take back."""
    times, steps = (part.split(",")[::-1] for part in text.split(";"))
    timed = zip(map(intern, steps), map(int, times), strict=True)
    if " " not in text:
        return list(timed)
    return [(intern(move), ms) for step, ms in timed for move in step.split()]


class Replays:
    def __init__(self, site: Site) -> None:
        self._db = site.db
        self._short_games = Together(partial(attempts.short_games, site.db))
        self._lines: WeakValueDictionary[int, Line] = WeakValueDictionary()
        self._kept = LRUCache[int, Line](MOVES_KEPT, getsizeof=lambda line: len(line.moves))

    async def line(self, opening: Game, attempt: Attempt) -> Line:
        """At least as far as `attempt.seq`. All who ask at once share it, and a long one stays."""
        line, seq = self._lines.setdefault(attempt.id, Line(opening)), attempt.seq
        async with line.busy:
            if not line.moves and 0 < seq <= SHORT_GAME:
                if text := await self._short_games.get(attempt.id):
                    line.moves = _read_short_game(text)
            elif len(line.moves) < seq:
                log = await attempts.log(self._db, attempt.id, len(line.moves))
                line.moves += timed_moves(log)
        if len(line.moves) < seq:
            raise RuntimeError(f"The database has lost moves of race {attempt.race}: restart.")
        if seq > SHORT_GAME:
            self._kept[attempt.id] = line
        return line

"""A race's standings, kept in order so that a page or a rank costs the same in any field."""

from bisect import bisect_left, insort
from collections import ChainMap
from collections.abc import Callable, Iterator
from copy import copy
from itertools import starmap

from msgspec import UNSET

from soliracer_client.protocol.common import Division
from soliracer_client.protocol.replies import Standing
from soliracer_engine.ranking import Tiebreak, rank_key

from ...db.steps import Step
from ..store.rows import Attempt

# The rank key, then the id and the player. Those who have no rank come last.
_Place = tuple[int, int, int, str]
_UNRANKED = 1
_NOT_STARTED = (2, 0)


def standing(attempt: Attempt, rank: int | None = None, division: int | None = None) -> Standing:
    started_at = attempt.started_at
    return Standing(
        rank=rank,
        division_rank=division,
        player=attempt.player,
        name=attempt.name,
        bot=attempt.bot,
        house_level=attempt.house or UNSET,
        ready=attempt.ready,
        score=attempt.score,
        score_ms=attempt.score_ms,
        score_seq=attempt.score_seq,
        moves=attempt.seq,
        moved_at=None if started_at is None else started_at + attempt.elapsed_ms,
        status=attempt.status,
        twin=True if attempt.twin else UNSET,
        machine_pace=attempt.machine or UNSET,
        second_look=attempt.second_look or UNSET,
        hinted=attempt.hinted or UNSET,
        cut_short=attempt.cut_short or UNSET,
        came_late=attempt.came_late or UNSET,
    )


class Leaderboard:
    def __init__(self, tiebreak: Tiebreak) -> None:
        self.attempts: dict[str, Attempt] = {}
        """By player. Those that were removed are here too, but have no place."""
        self.playing: set[str] = set()
        self.late: set[str] = set()
        """Those who wait for the rematch."""
        self._tiebreak: Tiebreak = tiebreak
        self._places: dict[Division, list[_Place]] = {"all": [], "humans": [], "bots": []}

    def entry(self, player: str) -> Attempt | None:
        attempt = self.attempts.get(player)
        return attempt if attempt and not attempt.removed else None

    def merge(self, attempt: Attempt) -> bool:
        """Take a row from the database unless ours is as new. Reads and moves may cross."""
        held = self.attempts.get(attempt.player)
        if held:
            if attempt.revision <= held.revision and attempt.seq <= held.seq:
                return False
            if attempt.revision < held.revision:
                self._copy_progress(attempt, onto=held)
                return True
            if attempt.seq < held.seq:
                _set_progress(attempt, held)
        self.attempts[attempt.player] = attempt
        if held and held.bot != attempt.bot:
            self._relist(held, self._listed_place(held), None)
            held = None
        self._move(attempt, self._listed_place(held) if held else None)
        is_late = attempt.removed == "late" and attempt.ready
        (self.late.add if is_late else self.late.discard)(attempt.player)
        return True

    def advance(self, player: str, step: Step) -> bool:
        """True if more than the count of moves has changed."""
        attempt = self.attempts[player]
        if step.seq <= attempt.seq:
            return False
        if (
            step.score == attempt.score
            and step.score_seq == attempt.score_seq
            and step.status == "playing"
        ):
            attempt.seq, attempt.elapsed_ms = step.seq, step.elapsed_ms
            return False
        self._copy_progress(step, onto=attempt)
        return True

    def playing_seqs(self) -> dict[int, int]:
        """By the attempt's id."""
        return {each.id: each.seq for each in map(self.attempts.__getitem__, self.playing)}

    def count(self, division: Division = "all") -> int:
        return len(self._places[division])

    def count_started(self) -> int:
        return bisect_left(self._places["all"], _NOT_STARTED)

    def count_ranked(self) -> int:
        return bisect_left(self._places["all"], (_UNRANKED,))

    def page(self, offset: int, limit: int, division: Division = "all") -> list[Attempt]:
        places = self._places[division][offset : offset + limit]
        return [self.attempts[place[3]] for place in places]

    def top(self, limit: int) -> list[Standing]:
        return list(starmap(standing, self.ranked(limit)))

    def ranked(self, limit: int) -> Iterator[tuple[Attempt, int | None, int | None]]:
        """The first, with their two ranks. Counting those costs less than searching for each."""
        last, seen = _NOT_STARTED, [0, 0]
        people_ahead = bots_ahead = 0
        for place in self._places["all"][:limit]:
            attempt, key = self.attempts[place[3]], place[:2]
            if key[0] >= _UNRANKED:
                yield attempt, None, None
                continue
            if key != last:
                last, (people_ahead, bots_ahead) = key, seen
            seen[attempt.bot] += 1
            in_division = bots_ahead if attempt.bot else people_ahead
            yield attempt, people_ahead + bots_ahead + 1, in_division + 1

    def voided(self) -> list[Standing]:
        return [standing(each) for each in self.attempts.values() if each.removed == "voided"]

    def index(self, attempt: Attempt) -> int:
        return bisect_left(self._places["all"], self._place_of(attempt))

    def standing(self, attempt: Attempt) -> Standing:
        key = self._place_of(attempt)[:2]
        if key[0] >= _UNRANKED:
            return standing(attempt)
        everyone, division = self._lists(attempt)
        return standing(attempt, bisect_left(everyone, key) + 1, bisect_left(division, key) + 1)

    def snapshot(self, division: Division) -> tuple[list[_Place], Callable[[_Place], Standing]]:
        """A division's present order, and how to read it, which stays true while play goes on."""
        frozen = Leaderboard(self._tiebreak)
        frozen._places = {name: list(places) for name, places in self._places.items()}
        # An attempt that has ended keeps its place, and copying them all would hold up moves.
        waiting = self.page(self.count_started(), self.count())
        unended = {attempt.player: attempt for attempt in waiting}
        unended |= {player: copy(self.attempts[player]) for player in self.playing}
        attempts = ChainMap(unended, self.attempts)
        return frozen._places[division], lambda place: frozen.standing(attempts[place[3]])

    def dismantle(self) -> Iterator[None]:
        """Empty a table that is done with, a little at each step."""
        for places in self._places.values():
            while places:
                del places[-100:]
                yield
        while self.attempts:
            self.attempts.popitem()
            yield

    def _copy_progress(self, source: Attempt | Step, onto: Attempt) -> None:
        before = self._listed_place(onto)
        _set_progress(onto, source)
        self._move(onto, before)

    def _place_of(self, attempt: Attempt) -> _Place:
        if attempt.status == "waiting":
            return (*_NOT_STARTED, attempt.id, attempt.player)
        if attempt.second_look:
            return _UNRANKED, -attempt.score, attempt.id, attempt.player
        key = rank_key(self._tiebreak, attempt.score, attempt.score_ms, attempt.score_seq)
        return (*key, attempt.id, attempt.player)

    def _lists(self, attempt: Attempt) -> tuple[list[_Place], list[_Place]]:
        return self._places["all"], self._places["bots" if attempt.bot else "humans"]

    def _listed_place(self, attempt: Attempt) -> _Place | None:
        return None if attempt.removed else self._place_of(attempt)

    def _move(self, attempt: Attempt, before: _Place | None) -> None:
        if attempt.status == "playing":
            self.playing.add(attempt.player)
        else:
            self.playing.discard(attempt.player)
        self._relist(attempt, before, self._listed_place(attempt))

    def _relist(self, attempt: Attempt, before: _Place | None, after: _Place | None) -> None:
        if after != before:
            for places in self._lists(attempt):
                if before:
                    del places[bisect_left(places, before)]
                if after:
                    insort(places, after)


def _set_progress(attempt: Attempt, source: Attempt | Step) -> None:
    attempt.seq, attempt.elapsed_ms, attempt.score = source.seq, source.elapsed_ms, source.score
    attempt.score_ms, attempt.score_seq = source.score_ms, source.score_seq
    if not attempt.ended:
        attempt.status = source.status

"""The record of a finished race."""

import asyncio
from collections.abc import AsyncIterator

import msgspec
from cachetools import TTLCache

from soliracer_engine import Record, commitment
from soliracer_engine.records import RecordRow

from ..core import limits
from ..core.codes import read_id
from ..core.refusal import Refusal
from ..core.site import Site
from ..races.game import timed_moves
from ..races.live.room import Room
from ..races.store import attempts
from ..races.store.rows import Attempt
from ..workers.turns import json_with_rows

MOVES_PER_READ = 4_000
KEPT_BYTES = 64 * 1024 * 1024
KEPT_S = 60


class Records:
    """A finished record is built once for all who ask at about the same time."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._kept = self._new_cache()
        self._building = asyncio.Lock()

    async def page(self, room: Room, page: int, player: str | None) -> bytes:
        key = room.code, room.race.revision, page, player
        if (record := self._kept.get(key)) is None:
            async with self._building:
                kept = self._kept
                record = kept.get(key) or await _record_json(self._site, room, page, player)
                if len(record) <= KEPT_BYTES:
                    kept[key] = record
        return record

    async def forget(self) -> None:
        """A record that is being built goes into the old cache, with the old name."""
        self._kept = self._new_cache()

    @staticmethod
    def _new_cache() -> TTLCache[object, bytes]:
        return TTLCache(KEPT_BYTES, KEPT_S, getsizeof=len)


def check_finished(room: Room) -> None:
    if room.race.state != "finished":
        raise Refusal(
            "not_allowed", "race_not_finished", "Moves are secret until the race has finished."
        )


def starter(room: Room, player: str) -> Attempt:
    attempt = room.leaderboard.entry(read_id(player))
    if attempt is None or attempt.status == "waiting":
        raise Refusal(
            "not_found",
            "no_such_starter",
            "No player {player!r} started this race.",
            player=player[:40],
        )
    return attempt


async def _record_json(site: Site, room: Room, page: int, player: str | None) -> bytes:
    """A page of the record, or one player's row of it."""
    check_finished(room)
    race, started = room.race, room.leaderboard.count_started()
    if player is None:
        offset, limit = (page - 1) * limits.RECORD_PAGE_ROWS, limits.RECORD_PAGE_ROWS
        if offset and offset >= started:
            raise Refusal(
                "not_found", "no_such_record_page", "This record has no page {page}.", page=page
            )
    else:
        offset, limit = room.leaderboard.index(starter(room, player)), 1
    entries = room.leaderboard.page(offset, min(limit, started - offset))
    record = Record(
        format=1,
        race=race.code,
        mode=race.mode,
        game=race.game,
        options=race.options,
        seed=race.seed,
        commitment=commitment(race.seed),
        tiebreak=race.tiebreak,
        time_limit_s=race.time_limit_s,
        starts_at=race.starts_at,
        closes_at=race.closes_at,
        solution=race.solution.split() if race.solution else None,
        from_move=race.from_move,
        relaxed=race.relaxed,
        player_count=started,
        offset=None if len(entries) == started else offset,
        next_page=page + 1 if player is None and offset + limit < started else None,
        players=[],
    )
    # Rows are encoded as they are read, so that a full page never holds up the event loop.
    rows = [msgspec.json.encode(row) async for row in _rows(site, room, entries)]
    return await json_with_rows(record, rows)


async def _rows(site: Site, room: Room, entries: list[Attempt]) -> AsyncIterator[RecordRow]:
    ranks = {attempt.id: room.leaderboard.standing(attempt).rank for attempt in entries}
    longest = max((attempt.seq for attempt in entries), default=0)
    per_read = max(1, MOVES_PER_READ // (longest + 20))
    for start in range(0, len(entries), per_read):
        chunk = entries[start : start + per_read]
        logs = await attempts.logs(site.db, (attempt.id for attempt in chunk))
        for attempt in chunk:
            moves = list(timed_moves(logs[attempt.id]))
            yield RecordRow(
                player=attempt.player,
                name=attempt.name,
                bot=attempt.bot,
                status=attempt.status,
                rank=ranks[attempt.id],
                second_look=attempt.second_look,
                hinted=attempt.hinted,
                score=attempt.score,
                score_ms=attempt.score_ms,
                score_seq=attempt.score_seq,
                started_at=attempt.started_at,
                ends_at=attempt.ends_at,
                moves=[move for move, _ in moves],
                elapsed_ms=[elapsed_ms for _, elapsed_ms in moves],
            )

"""Records, summaries and season tables, for sockets and GET routes alike."""

from collections.abc import AsyncIterator

import msgspec

from soliracer_client.protocol.replies import RaceSummary, SeasonRow
from soliracer_engine import Record, commitment
from soliracer_engine.records import RecordRow

from .. import limits
from ..live.room import Room
from ..logic import calendar
from ..logic.codes import read_id
from ..logic.game import timed_moves
from ..logic.table import standing
from ..refusal import Refusal
from ..site import Site
from ..store import attempts, leagues, players
from ..store.leagues import SeasonLine
from ..store.rows import Attempt, LeagueRow, RaceRow
from ..turns import json_with_rows

MOVES_PER_READ = 4_000


def check_finished(room: Room, what: str) -> None:
    if room.race.state != "finished":
        raise Refusal("not_allowed", f"The {what} is secret until the race has finished.")


def starter(room: Room, player: str) -> Attempt:
    attempt = room.table.entry(read_id(player))
    if attempt is None or attempt.status == "waiting":
        raise Refusal("not_found", f"No player {player[:40]!r} started this race.")
    return attempt


async def record_json(site: Site, room: Room, page: int, player: str | None) -> bytes:
    """A page of the record, or one player's row of it."""
    check_finished(room, "record")
    race, started = room.race, room.table.count_started()
    if player is None:
        offset, limit = (page - 1) * limits.RECORD_PAGE_ROWS, limits.RECORD_PAGE_ROWS
        if offset and offset >= started:
            raise Refusal("not_found", f"This record has no page {page}.")
    else:
        offset, limit = room.table.index(starter(room, player)), 1
    entries = room.table.page(offset, min(limit, started - offset))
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
        player_count=started,
        offset=None if len(entries) == started else offset,
        next_page=page + 1 if player is None and offset + limit < started else None,
        players=[],
    )
    # Rows are encoded as they are read, so that a full page never holds up the event loop.
    rows = [msgspec.json.encode(row) async for row in _rows(site, room, entries)]
    return await json_with_rows(record, rows)


async def _rows(site: Site, room: Room, entries: list[Attempt]) -> AsyncIterator[RecordRow]:
    ranks = {attempt.id: room.table.standing(attempt).rank or 0 for attempt in entries}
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
                score=attempt.score,
                score_ms=attempt.score_ms,
                score_seq=attempt.score_seq,
                started_at=attempt.started_at,
                ends_at=attempt.ends_at,
                moves=[move for move, _ in moves],
                elapsed_ms=[elapsed_ms for _, elapsed_ms in moves],
            )


async def summary(site: Site, race: RaceRow, player: str) -> RaceSummary:
    """Read from the database: a list of races is not worth loading each of them."""
    db, finished = site.db, race.state == "finished"
    host = await players.get(db, race.host) if race.host else None
    leader = await attempts.leader(db, race) if finished else None
    own = await attempts.get(db, race.code, player)
    own_row = None
    if own and not own.removed:
        own_row = standing(
            own, *(await attempts.ranks_of(db, race, own) if finished and own.ended else ())
        )
    return RaceSummary(
        race=race.code,
        game=race.game,
        options=race.options,
        cards=race.rules.cards,
        mode=race.mode,
        state=race.state,
        host_name=host.name if host else None,
        time_limit_s=race.time_limit_s,
        created_at=race.created_at,
        closes_at=race.closes_at,
        league=race.league,
        day=race.day,
        player_count=race.player_count,
        own=own_row,
        winner=standing(leader, 1, 1) if leader else None,
    )


async def season(
    site: Site, league: LeagueRow, month: str | None, bots: bool
) -> tuple[str, int, list[SeasonLine]]:
    """The month, how many of its days have finished, and one division's table."""
    this_month = f"{calendar.day_at(site.now(), league.time_zone):%Y-%m}"
    month = this_month if month is None else calendar.read_month(month)
    days = await leagues.finished_days(site.db, league.id, month)
    return month, len(days), await site.seasons.table(league, days, bots)


def season_row(line: SeasonLine, bots: bool) -> SeasonRow:
    return SeasonRow(
        rank=line.rank,
        player=line.player,
        name=line.name,
        bot=bots,
        points=round(line.points, 2),
        days=line.days,
        counted=line.counted,
    )

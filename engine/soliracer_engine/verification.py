"""Checking a record offline: nothing in it is believed that can be worked out again."""

import json
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import msgspec

from . import shuffle
from .errors import InvalidRecord, RulesError
from .games import rules_for
from .position import Position, deal
from .ranking import Milestone, Tiebreak, rank_key
from .records import MAX_MOVES, MAX_PLAYERS, Record, RecordRow

T = TypeVar("T")

_MAX_DIGITS = 20
_PAGE_FIELDS = ("offset", "next_page", "players")


class Verified(msgspec.Struct, frozen=True):
    """What was checked. Unless `missing_players` is 0, the ranks are only known to be possible."""

    players: int
    moves: int
    missing_players: int


def read_record(data: bytes) -> Record:
    """The record in a JSON file, however an editor has saved it. Raises `InvalidRecord`."""
    return read_json(data, as_record)


def as_record(fields: Any) -> Record:
    record = msgspec.convert(fields, Record)
    rules_for(record.game, fields["options"])
    return record


def read_json(data: bytes, convert: Callable[[Any], T]) -> T:
    try:
        fields = json.loads(data, object_pairs_hook=_without_repeats, parse_int=_short_int)
        if isinstance(fields, dict) and fields.get("type") == "error":
            raise InvalidRecord(f"it is a server's refusal, {str(fields.get('message'))!r}")
        return convert(fields)
    except UnicodeError:
        reason = "it is not text in UTF-8, UTF-16 or UTF-32"
    except json.JSONDecodeError as error:
        reason = f"it is not valid JSON at line {error.lineno}, column {error.colno}"
    except RecursionError:
        reason = "it is nested too deeply"
    except (msgspec.ValidationError, RulesError) as error:
        reason = str(error)[:200].rstrip(".")
    stop = "" if reason.endswith("?") else "."
    raise InvalidRecord(f"This is not a race record that this version can read: {reason}{stop}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Readers differ on which of two values counts: one could be shown, and the other checked.
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise InvalidRecord(f"the field {name[:40]!r} is given twice")
    return fields


def _short_int(digits: str) -> int:
    if len(digits) > _MAX_DIGITS:
        raise InvalidRecord(f"a number has more than {_MAX_DIGITS} digits")
    return int(digits)


def verify_record(record: Record, *more_pages: Record, commitment: str | None = None) -> Verified:
    """Check a whole record, or any of its pages. Raises `InvalidRecord`, naming what is at fault.

    `commitment` is the one seen before the race. Without it, a record only agrees with itself.
    """
    try:
        start = deal(record.game, record.seed, record.options, relaxed=record.relaxed)
    except RulesError as error:
        raise InvalidRecord(f"The record's deal cannot be made. {error}") from None
    _check_commitment(record, commitment)
    if record.time_limit_s < 1:
        raise InvalidRecord(f"A race cannot have a time limit of {record.time_limit_s} s.")
    rows = _rows_by_place((record, *more_pages))
    _check_sizes(record, rows.values())
    if record.solution is not None:
        _check_solution(start, record.solution)

    keys = {}
    for place, row in rows.items():
        _check_clock(record, row)
        keys[place] = _replay(start, row, record.tiebreak)
    _check_ranks(rows, keys)
    moves = sum(len(row.moves) for row in rows.values())
    return Verified(len(rows), moves, record.player_count - len(rows))


def _check_commitment(record: Record, seen: str | None) -> None:
    actual = shuffle.commitment(record.seed)
    if record.commitment != actual:
        raise InvalidRecord(
            f"The seed does not match the record's commitment: it hashes to {actual}."
        )
    if seen is not None and "".join(seen.lower().split()) != actual:
        raise InvalidRecord(f"The record's commitment is {actual}, which is not the one given.")


def _check_sizes(record: Record, rows: Iterable[RecordRow]) -> None:
    """Refuse what no server writes before any of it is replayed."""
    if record.player_count > MAX_PLAYERS:
        raise InvalidRecord(
            f"A race has at most {MAX_PLAYERS:,} players, not {record.player_count:,}."
        )
    if record.relaxed and record.player_count > 1:
        raise InvalidRecord(f"A relaxed game has one player, not {record.player_count:,}.")
    most = f"a game has at most {MAX_MOVES:,}"
    if len(record.solution or ()) > MAX_MOVES:
        raise InvalidRecord(f"The winning line has {len(record.solution or ()):,} moves: {most}.")
    for row in rows:
        if len(row.moves) > MAX_MOVES:
            raise InvalidRecord(f"{_who(row)} has {len(row.moves):,} moves: {most}.")
        if not 0 <= (record.from_move or 0) <= len(row.moves):
            raise InvalidRecord(
                f"{_who(row)} has {len(row.moves):,} moves, and from_move is {record.from_move}."
            )


def _check_solution(start: Position, moves: list[str]) -> None:
    [end] = deque(_positions(start, moves, "The winning line"), maxlen=1) or [start]
    if end.status != "won":
        raise InvalidRecord(f"The winning line does not win: it scores {end.view.score}.")


def _rows_by_place(pages: Sequence[Record]) -> dict[int, RecordRow]:
    """Every row given, in order, under the number of rows that precede it in the whole record."""
    rows: dict[int, RecordRow] = {}
    for page in pages:
        _check_page(page, pages[0])
        for place, row in enumerate(page.players, start=page.offset or 0):
            if rows.setdefault(place, row) != row:
                raise InvalidRecord(f"{_who(row)}: another page has a different row {place + 1}.")
    players = set()
    for row in rows.values():
        if row.player in players:
            raise InvalidRecord(f"{_who(row)} is listed twice.")
        players.add(row.player)
    return dict(sorted(rows.items()))


def _check_page(page: Record, first: Record) -> None:
    for field in Record.__struct_fields__:
        if field not in _PAGE_FIELDS and getattr(page, field) != getattr(first, field):
            raise InvalidRecord(f"The pages are not of one race: they differ in {field}.")
    listed, count = len(page.players), page.player_count
    if page.offset is None and listed != count:
        raise InvalidRecord(f"The record's player_count is {count}, but it lists {listed}.")
    if page.offset is not None and not 0 <= page.offset <= count - listed:
        raise InvalidRecord(
            f"A page of {listed} at offset {page.offset} does not fit a player_count of {count}."
        )


def _check_clock(record: Record, row: RecordRow) -> None:
    if len(row.elapsed_ms) != len(row.moves):
        raise InvalidRecord(
            f"{_who(row)}: the moves number {len(row.moves)}, and the times {len(row.elapsed_ms)}."
        )
    allowed_ms, earliest_ms = _allowed_ms(record, row), 0
    for seq, elapsed_ms in enumerate(row.elapsed_ms, start=1):
        if not earliest_ms <= elapsed_ms <= allowed_ms:
            fault = (
                f"after the deadline at {allowed_ms} ms"
                if elapsed_ms > allowed_ms
                else f"before {'the previous move' if seq > 1 else 'the start'}"
            )
            raise InvalidRecord(f"{_who(row)}, move {seq}: its time, {elapsed_ms} ms, is {fault}.")
        earliest_ms = elapsed_ms


def _allowed_ms(record: Record, row: RecordRow) -> int:
    """How long the player's clock ran, as far as the record tells."""
    limit_ms, started_at, ends_at = record.time_limit_s * 1000, row.started_at, row.ends_at
    latest_end = None if started_at is None or record.relaxed else started_at + limit_ms
    for earlier, later, fault in (
        (record.starts_at, started_at, "starts before the race does"),
        (started_at, record.closes_at, "starts after the race closes"),
        (started_at, ends_at, "ends before it starts"),
        (ends_at, record.closes_at, "ends after the race closes"),
        (ends_at, latest_end, "outlasts the time limit"),
    ):
        if earlier is not None and later is not None and earlier > later:
            raise InvalidRecord(f"{_who(row)}: the attempt {fault}.")
    end = record.closes_at if ends_at is None else ends_at
    return limit_ms if started_at is None or end is None else min(limit_ms, end - started_at)


def _replay(start: Position, row: RecordRow, tiebreak: Tiebreak) -> tuple[int, int]:
    """Check what the row claims against its moves, and return the key that ranks it."""
    position, best = start, Milestone()
    for seq, position in enumerate(_positions(start, row.moves, _who(row)), start=1):
        best = best.after(position.view.score, row.elapsed_ms[seq - 1], seq)
    score = position.view.score
    reached = best.of(score)
    score_ms, score_seq = reached.score_ms, reached.score_seq

    at_the_end = f"{_who(row)}, after move {len(row.moves)}"
    for field, actual in (("score", score), ("score_ms", score_ms), ("score_seq", score_seq)):
        if (claimed := getattr(row, field)) not in (None, actual):
            raise InvalidRecord(f"{at_the_end}: the {field} is {actual}, not {claimed}.")
    endings = ("resigned", "timeout") if position.status == "playing" else (position.status,)
    if row.status not in endings:
        raise InvalidRecord(
            f"{at_the_end}: the status must be {' or '.join(endings)}, not {row.status}."
        )
    return rank_key(tiebreak, score, score_ms, score_seq)


def _positions(position: Position, moves: Iterable[str], whose: str) -> Iterator[Position]:
    for seq, move in enumerate(moves, start=1):
        try:
            position = position.play(move)
        except RulesError as error:
            raise InvalidRecord(f"{whose}, move {seq} ({move[:20]!r}): {error}") from None
        yield position


def _check_ranks(rows: dict[int, RecordRow], keys: dict[int, tuple[int, int]]) -> None:
    above, unranked = -1, None
    for place, row in rows.items():
        if (row.rank is None) != row.second_look:
            raise InvalidRecord(f"{_who(row)}: the rank is null for a second look, and only then.")
        if row.rank is None:
            unranked = row
            continue
        if unranked:
            raise InvalidRecord(f"{_who(row)} has a rank, and is listed below {_who(unranked)}.")
        if above >= 0 and keys[place] < keys[above]:
            raise InvalidRecord(f"{_who(row)} did better than {_who(rows[above])}, listed above.")
        if above >= 0 and keys[place] == keys[above]:
            best = worst = rows[above].rank or 0
        else:
            # The row may tie with any of the rows missing just above it.
            best, worst = above + 2, place + 1
        if not best <= row.rank <= worst:
            actual = best if best == worst else f"from {best} to {worst}"
            raise InvalidRecord(f"{_who(row)}: the rank is {actual}, not {row.rank}.")
        above = place


def _who(row: RecordRow) -> str:
    # repr escapes whatever could steer a terminal.
    return f"Player {row.name[:40]!r} (id {row.player[:40]!r})"

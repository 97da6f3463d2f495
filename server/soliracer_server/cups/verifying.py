"""Checking a cup's record offline: each round's play, and the table that follows from them."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

import msgspec

from soliracer_engine import InvalidRecord, Record, Verified, rules_for, verify_record
from soliracer_engine.verification import as_record

from . import scoring
from .records import CupRecord, RecordedRound


def as_cup_record(fields: object) -> CupRecord[Record]:
    """From parsed JSON."""
    for each in msgspec.convert(fields, CupRecord[dict[str, Any]]).races:
        if each.record is not None:
            as_record(each.record)
    return msgspec.convert(fields, CupRecord[Record])


def verify_cup(cup: CupRecord[Record], others: Mapping[str | None, Record]) -> Verified:
    """`others` has, by race, the records that the cup's leaves out. Raises `InvalidRecord`."""
    _check_shape(cup)
    results: list[scoring.Round] = []
    moves = 0
    for number, played in enumerate(cup.races, start=1):
        try:
            record = played.record or others.get(played.race)
            if record is None:
                raise InvalidRecord(f"Give the record of race {played.race[:20]!r} as well.")
            moves += _verify_round(cup, played, record).moves
            results.append(_result(cup, played, record, results))
        except InvalidRecord as error:
            raise InvalidRecord(f"Round {number}: {error}") from None
    _check_table(cup, scoring.work_out(cup.format, cup.rounds, cup.entrants, results))
    return Verified(len(cup.standings), moves, 0)


def _check_shape(cup: CupRecord[Record]) -> None:
    if len(cup.races) > cup.rounds:
        raise InvalidRecord(f"A cup of {cup.rounds} rounds cannot have played {len(cup.races)}.")
    if len({each.race for each in cup.races}) < len(cup.races):
        raise InvalidRecord("A race is listed twice among the rounds.")
    if len({each.player for each in cup.entrants}) < len(cup.entrants):
        raise InvalidRecord("A player is listed twice among the entrants.")


def _verify_round(
    cup: CupRecord[Record], played: RecordedRound[Record], record: Record
) -> Verified:
    verified = verify_record(record, commitment=played.commitment)
    if verified.missing_players:
        raise InvalidRecord("Its record lacks some of its players.")
    expected = {
        "race": played.race,
        "game": cup.game,
        "options": rules_for(record.game).options,
        "time_limit_s": cup.time_limit_s,
        "tiebreak": "time",
    }
    for field, value in expected.items():
        if getattr(record, field) != value:
            raise InvalidRecord(f"Its record's {field} is not the cup's.")
    return verified


def _result(
    cup: CupRecord[Record],
    played: RecordedRound[Record],
    record: Record,
    earlier: Sequence[scoring.Round],
) -> scoring.Round:
    rows = {row.player: row for row in record.players}
    for player in played.absent:
        if player not in rows or rows[player].moves or rows[player].status != "timeout":
            raise InvalidRecord(f"Player {player[:40]!r} is called absent, and was not.")
    allowed = {each.player for each in cup.entrants}
    if cup.format == "knockout":
        out, _ = scoring.knock_out(cup.rounds, cup.entrants, [*map(scoring.matchpoints, earlier)])
        allowed -= {player for player, number in out.items() if number <= len(earlier)}
    if strangers := sorted(rows.keys() - allowed):
        raise InvalidRecord(f"Player {strangers[0][:40]!r} had no place in it.")
    return scoring.Round({player: row.rank for player, row in rows.items()}, played.absent)


def _check_table(cup: CupRecord[Record], table: scoring.Table) -> None:
    if not scoring.is_decided(cup.format, cup.rounds - len(cup.races), table.still_in):
        raise InvalidRecord(f"Round {len(cup.races) + 1} is missing.")
    for place, (claimed, actual) in enumerate(zip_longest(cup.standings, table.standings), 1):
        if claimed is None or actual is None:
            raise InvalidRecord(f"The table must have {len(table.standings)} rows.")
        for field in actual.__struct_fields__:
            if (shown := getattr(claimed, field)) != (right := getattr(actual, field)):
                raise InvalidRecord(
                    f"Row {place} of the table: the {field} is {right!r:.200}, not {shown!r:.200}."
                )

"""A cup's record, and checking it offline: each round's play, and the table that follows."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from soliracer_client.protocol.replies import CupFormat, CupStanding
from soliracer_client.protocol.requests import MAX_CUP_ROUNDS
from soliracer_engine import InvalidRecord, Record, RulesError, Verified, rules_for, verify_record
from soliracer_engine.verification import as_record

from . import limits, scoring

R = TypeVar("R")


class RecordedEntrant(Struct, kw_only=True):
    """`withdrew_in` is the first round that had not finished when they left or were removed."""

    player: str
    name: str
    bot: bool
    withdrew_in: int | None
    removed: bool


class RecordedRound(Struct, Generic[R], kw_only=True):
    """`absent` were never sent the board. A very large cup leaves some rounds' `record` out."""

    race: str
    commitment: str
    absent: list[str]
    record: R | None


class CupRecord(Struct, Generic[R], kw_only=True):
    """`rounds` is how many were planned, and `races` has those that were played.

    A record that has no `games` is of `game` throughout.
    """

    cup_record: Literal[1]
    cup: str
    name: str
    game: str
    games: list[str] | None = None
    options: dict[str, Any] = {}
    format: CupFormat
    rounds: int
    time_limit_s: int
    starts_at: int
    entrants: list[RecordedEntrant]
    standings: list[CupStanding]
    races: list[RecordedRound[R]]


def as_cup_record(fields: object) -> CupRecord[Record]:
    """From parsed JSON."""
    cup = msgspec.convert(fields, CupRecord[dict[str, Any]])
    _check_shape(cup)
    for each in cup.races:
        if each.record is not None:
            as_record(each.record)
    return msgspec.convert(fields, CupRecord[Record])


def verify_cup(cup: CupRecord[Record], others: Mapping[str | None, Record]) -> Verified:
    """`others` has, by race, the records that the cup's leaves out. Raises `InvalidRecord`."""
    results: list[scoring.Round] = []
    moves = 0
    for number, played in enumerate(cup.races, start=1):
        try:
            record = played.record or others.get(played.race)
            if record is None:
                raise InvalidRecord(f"Give the record of race {played.race[:20]!r} as well.")
            moves += _verify_round(cup, number, record).moves
            results.append(_result(cup, played, record, results))
        except InvalidRecord as error:
            raise InvalidRecord(f"Round {number}: {error}") from None
    _check_table(
        cup, scoring.work_out(cup.format, cup.rounds, cup.entrants, scoring.Tally(results))
    )
    return Verified(len(cup.standings), moves, 0)


def _check_shape(cup: CupRecord[Any]) -> None:
    """What no server writes is refused before it costs any work."""
    if not 1 <= cup.rounds <= MAX_CUP_ROUNDS or len(cup.games or ()) > MAX_CUP_ROUNDS:
        raise InvalidRecord(f"A cup has 1 to {MAX_CUP_ROUNDS} rounds, and no more games than that.")
    removed = sum(each.removed for each in cup.entrants)
    sizes = [len(cup.entrants) - removed, len(cup.standings), *(len(r.absent) for r in cup.races)]
    if max(sizes) > limits.ENTRANTS_PER_CUP:
        raise InvalidRecord(f"A cup has at most {limits.ENTRANTS_PER_CUP:,} entrants.")
    if removed > limits.REMOVED_PER_CUP:
        raise InvalidRecord(f"A cup has at most {limits.REMOVED_PER_CUP:,} removed entrants.")
    if cup.games and cup.games[0] != cup.game:
        raise InvalidRecord("The cup's game is not the first of its games.")
    if len(cup.races) > cup.rounds:
        raise InvalidRecord(f"A cup of {cup.rounds} rounds cannot have played {len(cup.races)}.")
    if len({each.race for each in cup.races}) < len(cup.races):
        raise InvalidRecord("A race is listed twice among the rounds.")
    if len({each.player for each in cup.entrants}) < len(cup.entrants):
        raise InvalidRecord("A player is listed twice among the entrants.")


def _verify_round(cup: CupRecord[Record], number: int, record: Record) -> Verified:
    played, games = cup.races[number - 1], cup.games or [cup.game]
    if len(record.players) > limits.ENTRANTS_PER_CUP:
        raise InvalidRecord("It has more players than a cup takes.")
    verified = verify_record(record, commitment=played.commitment)
    if verified.missing_players:
        raise InvalidRecord("Its record lacks some of its players.")
    expected = {
        "race": played.race,
        "game": games[(number - 1) % len(games)],
        "time_limit_s": cup.time_limit_s,
        "tiebreak": "time",
    }
    for field, value in expected.items():
        if getattr(record, field) != value:
            raise InvalidRecord(f"Its record's {field} is not the cup's.")
    try:
        has_its_rules = rules_for(record.game, record.options) == rules_for(
            record.game, cup.options
        )
    except RulesError as error:
        raise InvalidRecord(f"The cup's house rules are not valid. {error}") from None
    if not has_its_rules:
        raise InvalidRecord("Its record's house rules are not the cup's.")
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
    ranks = {player: row.rank for player, row in rows.items() if row.rank}
    if len(ranks) < len(rows):
        raise InvalidRecord("Every player of a cup's round has a rank.")
    return scoring.Round(ranks, played.absent)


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

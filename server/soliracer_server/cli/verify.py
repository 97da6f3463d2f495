"""`soliracer verify`: check records offline."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soliracer_engine import InvalidRecord, Record, Verified, verify_record
from soliracer_engine.verification import as_record, read_json

from .console import fail, out

# A cup brings the whole protocol with it, so it is imported only when one is read.
if TYPE_CHECKING:
    from ..cups.verifying import CupRecord

PARTLY_VERIFIED = 3


def verify(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            readable=False,
            help="A race's record, the pages of a large one, or a cup's record.",
        ),
    ],
    commitment: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="The commitment that the race showed before play."),
    ] = None,
) -> None:
    """Replay a race's or a cup's record offline: commitments, moves, times, scores and ranks."""
    if commitment is not None and not re.fullmatch(r"\s*([0-9a-fA-F]\s*){64}", commitment):
        fail("--commitment takes the 64 hexadecimal digits that the race showed before play.")
    missing_players = 0
    given = {file: _read(file) for file in files}
    races = {file: each for file, each in given.items() if isinstance(each, Record)}
    for file, cup in given.items():
        if not isinstance(cup, Record):
            _verify_cup(file, cup, races, commitment)
    for pages in _by_race(races):
        names = ", ".join(map(_name, pages))
        first, *others = pages.values()
        try:
            verified = verify_record(first, *others, commitment=commitment)
        except InvalidRecord as error:
            fail(f"{names}: {error}")
        out.print(f"{names}: {_verdict(first, verified)}", soft_wrap=True)
        missing_players += verified.missing_players
    if commitment is None:
        out.print(
            "To show that the seed was fixed before play, add --commitment as seen then.",
            soft_wrap=True,
        )
    else:
        out.print("The commitment is the one given.")
    if missing_players:
        raise SystemExit(PARTLY_VERIFIED)


def _read(file: Path) -> Record | CupRecord[Record]:
    def convert(fields: object) -> Record | CupRecord[Record]:
        names = fields.keys() if isinstance(fields, dict) else set()
        if "cup_record" in names:
            from ..cups.verifying import as_cup_record

            return as_cup_record(fields)
        if names >= {"cup", "standings"}:
            fail(f"{_name(file)} is a cup's table, which has no moves. Download its Record.")
        return as_record(fields)

    try:
        return read_json(file.read_bytes(), convert)
    except OSError as error:
        fail(f"Cannot read {_name(file)}: {error.strerror}.")
    except InvalidRecord as error:
        fail(f"{_name(file)}: {error}")


def _verify_cup(
    file: Path, cup: CupRecord[Record], races: dict[Path, Record], commitment: str | None
) -> None:
    """It takes from `races` the rounds that it lacks."""
    from ..cups.verifying import verify_cup

    lacking = {each.race for each in cup.races if each.record is None}
    rounds = [races.pop(path) for path, record in list(races.items()) if record.race in lacking]
    try:
        verified = verify_cup(cup, {record.race: record for record in rounds})
    except InvalidRecord as error:
        fail(f"{_name(file)}: {error}")
    commitments = {each.commitment for each in cup.races}
    if commitment is not None and "".join(commitment.lower().split()) not in commitments:
        fail(f"{_name(file)}: No round has the commitment that was given.")
    counts = (len(cup.races), "round"), (verified.players, "player"), (verified.moves, "move")
    out.print(
        f"{_name(file)}: verified ({', '.join(_count(*each) for each in counts)}). "
        "Every round's commitment, moves, times, scores and ranks hold, and so does the table.",
        soft_wrap=True,
    )


def _by_race(records: dict[Path, Record]) -> list[dict[Path, Record]]:
    """The pages of one race belong together; a whole record stands alone."""
    races: dict[object, dict[Path, Record]] = {}
    for file, record in records.items():
        race = file if record.offset is None else (record.race, record.commitment)
        races.setdefault(race, {})[file] = record
    return list(races.values())


def _name(file: Path) -> str:
    return str(file) if str(file).isprintable() else repr(str(file))


def _verdict(record: Record, verified: Verified) -> str:
    checked = f"{_count(verified.players, 'player')}, {_count(verified.moves, 'move')}"
    if record.relaxed:
        checked += ", in a relaxed game"
    if not verified.missing_players:
        return f"verified ({checked}). The commitment, moves, times, scores and ranks all hold."
    return (
        f"partly verified ({checked}). The commitment, and these moves, times and scores, hold. "
        f"Not checked: {verified.missing_players:,} of the {record.player_count:,} players, and so "
        "the ranks. Give every page of the record to check them."
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

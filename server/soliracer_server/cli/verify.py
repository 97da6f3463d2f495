"""`soliracer verify`: check records offline."""

import re
from pathlib import Path
from typing import Annotated

import typer

from soliracer_engine import InvalidRecord, Record, Verified, read_record, verify_record

from .console import fail, out

PARTLY_VERIFIED = 3


def verify(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", readable=False, help="A race's record, or the pages of a large one."
        ),
    ],
    commitment: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="The commitment that the race showed before play."),
    ] = None,
) -> None:
    """Replay a race's record offline: its commitment, moves, times, scores and ranks."""
    if commitment is not None and not re.fullmatch(r"\s*([0-9a-fA-F]\s*){64}", commitment):
        fail("--commitment takes the 64 hexadecimal digits that the race showed before play.")
    missing_players = 0
    for pages in _by_race(files):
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


def _by_race(files: list[Path]) -> list[dict[Path, Record]]:
    """The pages of one race belong together; a whole record stands alone."""
    races: dict[object, dict[Path, Record]] = {}
    for file in files:
        try:
            record = read_record(file.read_bytes())
        except OSError as error:
            fail(f"Cannot read {_name(file)}: {error.strerror}.")
        except InvalidRecord as error:
            fail(f"{_name(file)}: {error}")
        race = file if record.offset is None else (record.race, record.commitment)
        races.setdefault(race, {})[file] = record
    return list(races.values())


def _name(file: Path) -> str:
    return str(file) if str(file).isprintable() else repr(str(file))


def _verdict(record: Record, verified: Verified) -> str:
    checked = f"{_count(verified.players, 'player')}, {_count(verified.moves, 'move')}"
    if not verified.missing_players:
        return f"verified ({checked}). The commitment, moves, times, scores and ranks all hold."
    return (
        f"partly verified ({checked}). The commitment, and these moves, times and scores, hold. "
        f"Not checked: {verified.missing_players:,} of the {record.player_count:,} players, and so "
        "the ranks. Give every page of the record to check them."
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

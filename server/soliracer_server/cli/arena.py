"""`soliracer arena`: compare bots on the same deals."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

import msgspec
import typer
from msgspec.structs import replace
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from soliracer_client.protocol.common import MAX_TIME_LIMIT_S
from soliracer_engine import Rules, rules_for
from soliracer_engine.bots import BOTS
from soliracer_engine.games import DEFAULT_GAME
from soliracer_seeds import winnable
from soliracer_seeds.book import series
from soliracer_seeds.build import UNFILTERED_SIZE

from ..arena.pool import available_cores, play_all
from ..arena.records import save_records
from ..arena.referee import Assignment, Outcome
from ..arena.results import summarise
from ..arena.seed_file import BadSeedFile, read_seed_file
from ..races.lifecycle import default_time_limit_s
from .arena_output import as_csv, print_forfeits, print_gaps, print_table
from .console import GameFlag, err, fail
from .entrants import MoreBotsFlag, specs_by_name
from .rules import DrawFlag, OptionsFlag, RedealsFlag, house_rules

MAX_DEALS = 1_000_000
MAX_RECORDS = 10_000
MAX_JOBS = 256


class Book(StrEnum):
    UNFILTERED = "unfiltered"
    WINNABLE = "winnable"


def arena(
    game: GameFlag = DEFAULT_GAME,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help="Built-in bots, FILE.py:NAME strategies and cmd:COMMAND programs, "
            "with commas between. "
            "By default greedy, and random too unless --strategy is given.",
        ),
    ] = None,
    strategy: MoreBotsFlag = None,
    deals: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=MAX_DEALS,
            help="Play the first N deals, not the whole book or file.",
        ),
    ] = None,
    book: Annotated[
        Book | None,
        typer.Option(case_sensitive=False, help="The deal book. By default unfiltered."),
    ] = None,
    seeds: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own seeds: one a line, or a CSV.")
    ] = None,
    draw: DrawFlag = None,
    redeals: RedealsFlag = None,
    undo: Annotated[bool, typer.Option(help="House rule: whether undo is allowed.")] = True,
    options: OptionsFlag = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=MAX_JOBS,
            envvar="SOLIRACER_JOBS",
            help="Worker processes. By default one for each core.",
        ),
    ] = None,
    move_seconds: Annotated[
        float, typer.Option(metavar="N", help="A bot that is silent this long forfeits the deal.")
    ] = 30,
    want_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    want_csv: Annotated[bool, typer.Option("--csv", help="Print a CSV row for each bot.")] = False,
    records: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Keep a record of each deal there.")
    ] = None,
) -> None:
    """Compare bots on the same deals, on all cores and with no server."""
    if want_json and want_csv:
        fail("Choose one of --json and --csv.")
    if not 0 < move_seconds <= MAX_TIME_LIMIT_S:
        fail(f"--move-seconds must be more than 0 and at most {MAX_TIME_LIMIT_S:,}.")
    rules = rules_for(game, house_rules(options, draw, redeals) | ({} if undo else {"undo": False}))
    entrants = _entrants(rules, bots, strategy, keep_moves=records is not None)
    chosen = _choose_seeds(rules, book, seeds, deals)
    if records:
        _prepare_folder(records, len(chosen))

    outcomes = asyncio.run(_hold(entrants, chosen, jobs or available_cores(), move_seconds))
    report = summarise(rules, chosen, outcomes)
    for bot in report.bots:
        print_forfeits(bot)
    if want_json:
        typer.echo(msgspec.json.encode(report))
    elif want_csv:
        typer.echo(as_csv(report), nl=False)
    else:
        print_table(rules, report)
        print_gaps(report, records)
    if records:
        with _writing_in(records):
            save_records(records, rules, default_time_limit_s(rules), chosen, outcomes)


def _prepare_folder(folder: Path, deals: int) -> None:
    """Fail before the bots have played for minutes."""
    if deals > MAX_RECORDS:
        fail(f"--records keeps at most {MAX_RECORDS:,} deals, not {deals:,}: lower --deals.")
    with _writing_in(folder):
        if folder.is_file():
            fail(f"--records takes a folder, and {folder} is a file.")
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fail(f"Cannot keep records in {folder}: {error.strerror}.")


def _entrants(
    rules: Rules, bots: str | None, strategies: list[str] | None, *, keep_moves: bool
) -> dict[str, Assignment]:
    if bots is None:
        bots = "greedy" if strategies else "greedy,random"
    specs = specs_by_name(bots, strategies, lambda s: s.lower() if s.lower() in BOTS else s)
    entrants = {
        name: Assignment(
            spec, rules.game, rules.options, default_time_limit_s(rules), keep_moves=keep_moves
        )
        for name, spec in specs.items()
    }
    return entrants or fail("Name at least one bot, as in --bots greedy,random.")


def _choose_seeds(
    rules: Rules, book: Book | None, file: Path | None, deals: int | None
) -> list[str]:
    game = rules.game
    if book and file:
        fail("Choose one of --book and --seeds.")
    if file:
        source, seeds = str(file), _own_seeds(file, rules)
    elif book is Book.WINNABLE:
        if rules.is_club_variant:
            fail("A club's own rules have no winnable book: leave out --book.")
        source, seeds = f"The winnable book of {game}", [deal.seed for deal in winnable(game)]
    else:
        # The unfiltered book is the start of this series, which every game has.
        return list(islice(series(game), deals or UNFILTERED_SIZE))
    if deals and deals > len(seeds):
        fail(f"{source} has only {len(seeds):,} deals, not {deals:,}.")
    return seeds[:deals]


def _own_seeds(file: Path, rules: Rules) -> list[str]:
    try:
        seeds, notes = read_seed_file(file, numbered=rules.numbered)
    except BadSeedFile as error:
        fail(str(error))
    for note in notes:
        err.print(f"Note: {note}", soft_wrap=True)
    return seeds


async def _hold(
    entrants: dict[str, Assignment], seeds: Sequence[str], jobs: int, move_limit_s: float
) -> dict[str, list[Outcome]]:
    # A bot that cannot be loaded should stop the arena before the others have played for minutes.
    unproven = [entrant for entrant in entrants.values() if entrant.bot.lower() not in BOTS]
    loads = await play_all(unproven, len(unproven), move_limit_s, lambda: None)
    for entrant, loaded in zip(unproven, loads, strict=True):
        if loaded.forfeit:
            fail(f"Cannot load {entrant.bot}. {loaded.forfeit}")

    progress = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=err,
        transient=True,
        disable=not err.is_terminal,
    )
    bars = {name: progress.add_task(name, total=len(seeds)) for name in entrants}
    outcomes = {}
    with progress:
        # One bot at a time, so that no two share a process.
        for name, entrant in entrants.items():
            assignments = [replace(entrant, seed=seed) for seed in seeds]
            advance = partial(progress.advance, bars[name])
            outcomes[name] = await play_all(assignments, jobs, move_limit_s, advance)
    return outcomes

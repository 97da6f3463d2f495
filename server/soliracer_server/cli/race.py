"""`soliracer race`: bots race each other on a server of their own."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, BinaryIO

import msgspec
import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.table import Column, Table

from soliracer_client import Client, ClientError, Race, Strategy, StrategyError, connect
from soliracer_client.loading import load_strategy
from soliracer_client.protocol.common import MAX_TIME_LIMIT_S
from soliracer_client.runner import play_seat
from soliracer_client.strategy import Seat
from soliracer_engine import Record, Rules, rules_for
from soliracer_engine.games import DEFAULT_GAME
from soliracer_engine.shuffle import normalise_seed

from ..app.server import running
from ..app.settings import Settings
from ..arena.programs import is_program
from .console import GameFlag, err, fail, out, run
from .entrants import MoreBotsFlag, player_name, specs_by_name
from .rules import OptionsFlag, house_rules, in_short

MAX_BOTS = 50


def race(
    game: GameFlag = DEFAULT_GAME,
    seed: Annotated[
        str | None, typer.Option(help="The deal's seed. A random one by default.")
    ] = None,
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B", help="Built-in bots and FILE.py:NAME strategies, with commas between."
        ),
    ] = "greedy,random",
    strategy: MoreBotsFlag = None,
    options: OptionsFlag = None,
    time_limit_s: Annotated[
        int | None,
        typer.Option(
            "--seconds",
            metavar="N",
            min=1,
            max=MAX_TIME_LIMIT_S,
            help="The clock. The game's own by default.",
        ),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the race's record instead of the standings.")
    ] = False,
) -> None:
    """Race bots on one deal, over real sockets to a server on this machine."""
    rules = rules_for(game, house_rules(options))
    seed = None if seed is None else normalise_seed(seed)
    specs = specs_by_name(bots, strategy, player_name)
    if not 1 <= len(specs) <= MAX_BOTS:
        fail(f"A race takes 1 to {MAX_BOTS} bots, as in --bots greedy,random.")
    if any(map(is_program, specs.values())):
        fail("A cmd:COMMAND bot plays in `soliracer arena`, not in a race.")

    with _stdout_to_ourselves() if as_json else nullcontext() as stdout:
        try:
            entrants = {name: load_strategy(spec) for name, spec in specs.items()}
            record, failures = run(_hold(rules, seed, time_limit_s, entrants))
        except (ClientError, StrategyError) as error:
            fail(str(error))
        if stdout:
            stdout.write(msgspec.json.encode(record) + b"\n")
        else:
            _print_standings(record)
    for name, failure in failures.items():
        err.print(f"Error: {name} failed and resigned. {failure}", soft_wrap=True)
    if failures:
        raise SystemExit(1)


@contextmanager
def _stdout_to_ourselves() -> Iterator[BinaryIO]:
    """Send all else that is printed to stderr for good: a strategy can outlive its race."""
    sys.stdout.flush()
    with os.fdopen(os.dup(1), "wb") as stdout:
        os.dup2(2, 1)
        yield stdout


async def _hold(
    rules: Rules, seed: str | None, time_limit_s: int | None, entrants: dict[str, Strategy]
) -> tuple[Record, dict[str, StrategyError]]:
    async with AsyncExitStack() as stack:
        db = Path(stack.enter_context(TemporaryDirectory(prefix="soliracer-"))) / "race.db"
        settings = Settings(db=str(db), host="127.0.0.1", port=0, rate_limits=False, leagues=())
        url = (await stack.enter_async_context(running(settings))).url
        host = await stack.enter_async_context(connect(url, name="host"))
        lobby = await host.create(
            rules.game,
            options=rules.options.as_dict(),
            seed=seed,
            time_limit_s=time_limit_s,
            countdown_s=0,
            play=False,
        )
        failures: dict[str, StrategyError] = {}

        async def compete(client: Client, name: str) -> None:
            try:
                await play_seat(client, lobby, Seat(entrants[name], own_loop=True))
            except StrategyError as error:
                failures[name] = error

        clients = {}
        for name in entrants:
            clients[name] = await stack.enter_async_context(connect(url, name=name, bot=True))
            await clients[name].join(lobby)
        await host.start(lobby)
        await asyncio.gather(
            _show_progress(host, lobby, rules.winning_score),
            *(compete(client, name) for name, client in clients.items()),
        )
        return await host.record(lobby), failures


async def _show_progress(host: Client, race: Race, cards: int) -> None:
    """Draw a bar for each bot until the race has finished."""
    progress = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TextColumn("{task.fields[status]}"),
        console=err,
        transient=True,
        disable=not err.is_terminal,
    )
    race = await host.race(race)
    bars = {
        row.player: progress.add_task(row.name, total=cards, status=row.status)
        for row in race.standings
    }

    def draw(race: Race) -> bool:
        for row in race.standings:
            progress.update(bars[row.player], completed=row.score, status=row.status)
        return race.state == "finished"

    with progress:
        await host.race(race, until=draw)


def _print_standings(record: Record) -> None:
    rules = rules_for(record.game, record.options)
    house = "" if rules.is_standard else f" ({in_short(rules.options)})"
    out.print(f"{rules.title}{house}, seed {record.seed}", soft_wrap=True)
    table = Table(
        Column("Rank", justify="right"),
        "Bot",
        Column(f"Cards of {rules.winning_score}", justify="right"),
        Column("Reached at", justify="right"),
        Column("Moves", justify="right"),
        "Status",
        box=None,
        pad_edge=False,
    )
    for row in record.players:
        reached = f"{(row.score_ms or 0) / 1000:.3f} s"
        table.add_row(
            str(row.rank), row.name, str(row.score), reached, str(len(row.moves)), row.status
        )
    out.print(table)

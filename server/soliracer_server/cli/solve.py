"""`soliracer solve`: look for a win in one deal."""

import time
from typing import Annotated

import msgspec
import typer

import soliracer_engine as engine
from soliracer_engine.games import DEFAULT_GAME

from .console import GameFlag, err, fail, out
from .rules import DrawFlag, OptionsFlag, RedealsFlag, house_rules

_MAX_SECONDS = 86_400


def solve(
    seed: Annotated[str, typer.Option(help="The deal's seed.", show_default=False)],
    game: GameFlag = DEFAULT_GAME,
    seconds: Annotated[float, typer.Option(metavar="N", help="How long to look.")] = 10,
    draw: DrawFlag = None,
    redeals: RedealsFlag = None,
    options: OptionsFlag = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print won, score, moves and unwinnable.")
    ] = False,
) -> None:
    """Look for a win, seeing every card, and print the best line found."""
    if not 0 < seconds <= _MAX_SECONDS:
        fail(f"--seconds must be more than 0 and at most {_MAX_SECONDS:,}.")
    position = engine.deal(game, seed, house_rules(options, draw, redeals))
    deadline = time.monotonic() + seconds
    with err.status("Looking for a win"):
        solution = engine.solve(position, lambda: time.monotonic() < deadline)

    if as_json:
        typer.echo(msgspec.json.encode(solution))
        return
    if solution.won:
        out.print(f"Won in {len(solution.moves)} moves:")
    else:
        verdict = "This deal cannot be won" if solution.unwinnable else "No win found"
        most = position.rules.winning_score
        out.print(f"{verdict}. The best line scores {solution.score} of {most}:")
    out.print(" ".join(solution.moves) or "(no moves)", soft_wrap=not out.is_terminal)

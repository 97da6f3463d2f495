"""`soliracer solve`: look for a win in one deal."""

import re
import time
from typing import Annotated

import msgspec
import typer

import soliracer_engine as engine
from soliracer_engine.games import DEFAULT_GAME

from .console import GameFlag, err, fail, out

_MAX_SECONDS = 86_400

DrawFlag = Annotated[int | None, typer.Option(metavar="1|3", help="House rule: cards in a draw.")]
RedealsFlag = Annotated[
    str | None, typer.Option(metavar="N|unlimited", help="House rule: redeals allowed.")
]


def solve(
    seed: Annotated[str, typer.Option(help="The deal's seed.", show_default=False)],
    game: GameFlag = DEFAULT_GAME,
    seconds: Annotated[float, typer.Option(metavar="N", help="How long to look.")] = 10,
    draw: DrawFlag = None,
    redeals: RedealsFlag = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print won, score and moves.")] = False,
) -> None:
    """Look for a win, seeing every card, and print the best line found."""
    if not 0 < seconds <= _MAX_SECONDS:
        fail(f"--seconds must be more than 0 and at most {_MAX_SECONDS:,}.")
    position = engine.deal(game, seed, house_rules(draw, redeals))
    deadline = time.monotonic() + seconds
    with err.status("Looking for a win"):
        solution = engine.solve(position, lambda: time.monotonic() < deadline)

    if as_json:
        typer.echo(msgspec.json.encode(solution))
        return
    moves, cards = len(solution.moves), position.rules.cards
    if solution.won:
        out.print(f"Won in {moves} moves:")
    else:
        out.print(f"No win found. The best line scores {solution.score} of {cards}:")
    out.print(" ".join(solution.moves) or "(no moves)", soft_wrap=not out.is_terminal)


def house_rules(draw: int | None, redeals: str | None) -> dict[str, object]:
    rules: dict[str, object] = {} if draw is None else {"draw": draw}
    if redeals is not None:
        if redeals.strip().lower() in ("unlimited", "null"):
            rules["redeals"] = None
        elif re.fullmatch(r"\s*\d{1,20}\s*", redeals):
            rules["redeals"] = int(redeals)
        else:
            fail("--redeals takes a whole number, or unlimited.")
    return rules

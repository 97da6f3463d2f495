"""The games, as the page introduces them."""

from functools import cache

import msgspec
from starlette.responses import Response

import soliracer_seeds
from soliracer_engine import GAMES, Rules

from ..net.calls import Call
from ..net.responses import JSON, respond
from .lifecycle import default_time_limit_s


def _summary(rules: Rules) -> list[str]:
    """The rules that house rules do not change."""
    builds = "in the same suit" if rules.builds == "same-suit" else "in alternate colours"
    moves = "a card or a run" if rules.moves_runs else "one card at a time"
    fills = "any card" if rules.empty_takes == "any" else "only a King or its run"
    lines = [
        f"Get all {rules.cards} cards to the foundations, by suit from Ace to King.",
        f"Build the piles down {builds}, moving {moves}.",
        f"An empty pile takes {fills}.",
        "Draw from the stock at any time. Only the top card of the waste plays.",
    ]
    if rules.shifts:
        lines.insert(3, "An emptied pile takes the face-up cards of its right-hand neighbour.")
    return lines


@cache
def _games_json() -> bytes:
    games = [
        {
            **msgspec.structs.asdict(rules),
            "cards": rules.cards,
            "time_limit_s": default_time_limit_s(rules),
            "summary": _summary(rules),
            "grades": list(soliracer_seeds.GRADES) if soliracer_seeds.winnable(game) else [],
        }
        for game, rules in GAMES.items()
    ]
    return msgspec.json.encode({"games": games})


async def games(call: Call) -> Response:
    return respond(_games_json(), JSON)

"""The games, as the page needs them: each declaration, its layout and its rules in words."""

from functools import cache
from typing import Any

import msgspec
from starlette.responses import Response

import soliracer_seeds
from soliracer_engine import GAMES, Rules, RulesError, rules_for
from soliracer_engine.games import VARIANTS
from soliracer_engine.moves import SPOTS
from soliracer_engine.words import in_words, points_of

from ..net.calls import Call
from ..net.responses import JSON, respond
from .lifecycle import default_time_limit_s

_DERIVED = ("cards", "winning_score", "pile_sizes", "all_face_up", "moves_runs")


def describe(rules: Rules) -> dict[str, Any]:
    """One row of /api/games, in JSON's types."""
    fields = {name: getattr(rules, name) for name in (*Rules.__struct_fields__, *_DERIVED)}
    del fields["rows"]
    graded = soliracer_seeds.winnable(rules.game) and not rules.is_club_variant
    fields |= {
        "stock": rules.stock_size,
        "places": [
            {"row": row, "column": column, "covered_by": [SPOTS[other] for other in over]}
            for (row, column), over in zip(rules.places, rules.covered_by, strict=False)
        ],
        "time_limit_s": default_time_limit_s(rules),
        "summary": in_words(rules),
        "points": list(points_of(rules)),
        "grades": soliracer_seeds.GRADES if graded else [],
    }
    return msgspec.json.decode(msgspec.json.encode(fields), type=dict[str, Any])


@cache
def _games_json() -> bytes:
    variants = [
        {"title": title, "game": game, "options": rules_for(game, options).options}
        for title, game, options in VARIANTS
    ]
    return msgspec.json.encode({"games": list(map(describe, GAMES.values())), "variants": variants})


async def games(call: Call) -> Response:
    return respond(_games_json(), JSON)


async def house_rules(call: Call, game: str) -> Response:
    """A form asks as its fields change, so rules that cannot be played are an answer too."""
    try:
        options = msgspec.json.decode(call.query.get("options", "{}"), type=dict[str, Any])
        answer = describe(rules_for(game, options))
    except RulesError as error:
        answer = {"problem": str(error), "reason": error.reason, "details": error.details}
    except (ValueError, RecursionError):
        answer = {"problem": "The options must be a JSON object of house rules."}
    return respond(msgspec.json.encode(answer), JSON)

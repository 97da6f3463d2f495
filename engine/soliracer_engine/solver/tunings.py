"""Which weights a search gets: all that the solver knows of any one game."""

import random
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec

from ..position import Position
from .weights import Crowding, Prices, Tuning, Weights

FITTED = Path(__file__).with_name("tunings.json")
"""Written by tools/solver/fit.py."""


def tuning_name(position: Position) -> str:
    """It goes by the rules and not the game's name, so a variant gets its nearest relative's."""
    rules, view = position.rules, position.view
    if rules.clears:
        return "clearing"
    if rules.family == "spider":
        return "spider"
    if rules.moves == "group":
        return "groups"
    if rules.cells and rules.all_face_up and not rules.stock_size:
        return "cells"
    if rules.moves_runs and (rules.empty_takes != "any" or not rules.all_face_up):
        return "runs"
    one_pass = rules.options.draw == 1 and view.redeals == 0
    is_forty_thieves = rules.all_face_up and rules.builds == "same-suit" and not rules.moves_runs
    return "forty-thieves" if one_pass and is_forty_thieves and not rules.cells else "general"


@cache
def tuning_named(name: str) -> Tuning:
    fields = msgspec.json.decode(FITTED.read_bytes())[name]
    prices = {key: _prices(fields[key]) for key in ("prices", "drift") if key in fields}
    return Tuning(**fields | prices)


def _prices(parts: dict[str, Any]) -> Prices:
    tableau, waste, cell = (Weights(**parts.get(place, {})) for place in Prices._fields[:3])
    return Prices(tableau, waste, cell, Crowding(**parts.get("crowding", {})))


@lru_cache(maxsize=256)
def nudged(tuning: Tuning, attempt: int) -> Tuning:
    """The tuning for one sweep. The first has the weights as they were fitted."""
    rng, jitter = random.Random(attempt), tuning.jitter if attempt else 0
    factors = [1 + jitter * (2 * rng.random() - 1) for _ in tuning.prices.flat()]

    def scaled(prices: Prices) -> Prices:
        return Prices.from_flat([round(a * b) for a, b in zip(prices.flat(), factors, strict=True)])

    return tuning._replace(
        prices=scaled(tuning.prices), drift=tuning.drift and scaled(tuning.drift)
    )

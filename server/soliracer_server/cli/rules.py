"""House rules on the command line."""

import json
import re
from typing import Annotated

import typer

from soliracer_engine import Options

from .console import fail

DrawFlag = Annotated[int | None, typer.Option(metavar="1|3", help="House rule: cards in a draw.")]
RedealsFlag = Annotated[
    str | None, typer.Option(metavar="N|unlimited", help="House rule: redeals allowed.")
]
OptionsFlag = Annotated[
    str | None,
    typer.Option(
        "--options",
        metavar="RULES",
        help="Any house rules, as in 'cells=2,builds=same-suit,piles=7 7 7', or as a JSON object.",
    ),
]

_NO_LIMIT = dict.fromkeys(("null", "unlimited", "all"))
_SWITCH = {"true": True, "on": True, "false": False, "off": False}


def house_rules(
    options: str | None, draw: int | None = None, redeals: str | None = None
) -> dict[str, object]:
    """The flags as `rules_for` takes them, which judges the values."""
    text = (options or "").strip()
    rules = _from_json(text) if text.startswith("{") else _from_pairs(text)
    if draw is not None:
        rules["draw"] = draw
    if redeals is not None:
        rules["redeals"] = _value(redeals.strip().lower())
        if isinstance(rules["redeals"], str | bool):
            fail("--redeals takes a whole number, or unlimited.")
    return rules


def in_short(options: Options) -> str:
    """As in "draw 3, redeals unlimited, undo on, cells 2"."""
    shown = options.as_dict() | {"undo": "on" if options.undo else "off"}
    for key, value in shown.items():
        if value is None:
            shown[key] = "all" if key == "face_up" else "unlimited"
        elif isinstance(value, tuple):
            shown[key] = " ".join(map(str, value))
    return ", ".join(f"{key} {value}" for key, value in shown.items())


def _from_json(text: str) -> dict[str, object]:
    try:
        return dict(json.loads(text))
    except (ValueError, RecursionError):
        fail('--options is not valid JSON. Write {"cells": 2}, or cells=2.')


def _from_pairs(text: str) -> dict[str, object]:
    before, *parts = re.split(r"([\w-]+)\s*=", text.lower())
    if before:
        fail("--options takes NAME=VALUE pairs, as in cells=2,builds=same-suit, or a JSON object.")
    rules: dict[str, object] = {}
    for name, given in zip(parts[::2], parts[1::2], strict=True):
        values = [_value(word) for word in re.findall(r"[^\s,;\[\]]+", given)]
        rules[name.replace("-", "_")] = (
            values[0] if len(values) == 1 and name != "piles" else values
        )
    return rules


def _value(word: str) -> object:
    return int(word) if re.fullmatch(r"\d{1,20}", word) else (_NO_LIMIT | _SWITCH).get(word, word)

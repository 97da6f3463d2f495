"""The games, each one declaration, and `rules_for`, which applies house rules to one."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec.structs import asdict

from .errors import RulesError
from .moves import MAX_CELLS
from .rules import (
    CLUB_KEYS,
    MAX_CARDS,
    MAX_COLUMNS,
    MAX_DECKS,
    MAX_REDEALS,
    Builds,
    Draw,
    EmptyTakes,
    Moves,
    Options,
    Rules,
)

DEFAULT_GAME = "forty-thieves-3"


def _changed(rules: Rules, **changes: Any) -> Rules:
    return Rules(**{**asdict(rules), **changes})


def variant_of(rules: Rules, game: str, title: str, **changes: Any) -> Rules:
    """A close variant, which the page folds under the game that it is like."""
    return _changed(rules, game=game, title=title, like=rules.game, **changes)


_FORTY_THIEVES_3 = Rules(
    game="forty-thieves-3",
    title="Forty Thieves (3 deck)",
    decks=3,
    piles=(4,) * 12,
    builds="same-suit",
    empty_takes="any",
)
_TRIPLE_LEFT = Rules(
    game="triple-left",
    title="Triple Left",
    decks=3,
    piles=tuple(range(1, 13)),
    face_up=1,
    builds="alternate-colours",
    moves="run",
    empty_takes="king",
    options=Options(draw=3, redeals=None, undo=True),
)
_SPIDER = Rules(
    game="spider-1",
    title="Spider (1 suit)",
    family="spider",
    decks=2,
    suits="S",
    piles=(6,) * 4 + (5,) * 6,
    face_up=1,
    builds="any-suit",
    moves="suit-run",
    empty_takes="any",
)
_DECLARED = (
    _FORTY_THIEVES_3,
    _TRIPLE_LEFT,
    variant_of(
        _TRIPLE_LEFT,
        "triple-left-classic",
        "Triple Left (classic)",
        shifts=True,
        options=Options(draw=1, redeals=0, undo=True),
    ),
    variant_of(_FORTY_THIEVES_3, "forty-thieves", "Forty Thieves", decks=2, piles=(4,) * 10),
    _changed(_TRIPLE_LEFT, game="klondike", title="Klondike", decks=1, piles=tuple(range(1, 8))),
    Rules(
        game="freecell",
        title="FreeCell",
        piles=(7,) * 4 + (6,) * 4,
        builds="alternate-colours",
        moves="room",
        empty_takes="any",
        cells=4,
        numbered=True,
    ),
    Rules(
        game="yukon",
        title="Yukon",
        piles=(1, *range(6, 12)),
        face_up=5,
        builds="alternate-colours",
        moves="group",
        empty_takes="king",
    ),
    _SPIDER,
    variant_of(_SPIDER, "spider-2", "Spider (2 suits)", suits="HS"),
    variant_of(_SPIDER, "spider-4", "Spider (4 suits)", suits="CDHS"),
    Rules(game="golf", title="Golf", family="golf", piles=(5,) * 7),
    Rules(
        game="tripeaks",
        title="TriPeaks",
        family="golf",
        piles=(1,) * 28,
        rows=((3, 9, 15), (2, 4, 8, 10, 14, 16), tuple(range(1, 18, 2)), tuple(range(0, 19, 2))),
        face_up=1,
        wraps=True,
    ),
    Rules(
        game="pyramid",
        title="Pyramid",
        family="pyramid",
        piles=(1,) * 28,
        rows=tuple(tuple(range(6 - row, 7 + row, 2)) for row in range(7)),
        options=Options(draw=1, redeals=2, undo=True),
    ),
)
GAMES: Mapping[str, Rules] = MappingProxyType({rules.game: rules for rules in _DECLARED})


class Variant(NamedTuple):
    """House rules that players know by a name."""

    title: str
    game: str
    options: dict[str, object]


VARIANTS = (
    Variant("Josephine", "forty-thieves", {"moves": "run"}),
    Variant("Streets", "forty-thieves", {"builds": "alternate-colours"}),
    Variant("Limited", "forty-thieves", {"piles": (3,) * 12}),
    Variant("Double Klondike", "klondike", {"decks": 2, "piles": tuple(range(1, 10))}),
    Variant("Thoughtful", "klondike", {"face_up": None}),
    Variant(
        "Whitehead",
        "klondike",
        {"draw": 1, "redeals": 0, "face_up": None}
        | {"builds": "same-colour", "moves": "suit-run", "empty_takes": "any"},
    ),
    Variant("Baker's Game", "freecell", {"builds": "same-suit"}),
    Variant("Relaxed FreeCell", "freecell", {"moves": "run"}),
    Variant("Russian Solitaire", "yukon", {"builds": "same-suit"}),
)


_HOUSE_RULES = Options.__struct_fields__
_CHOICES = {"draw": Draw, "builds": Builds, "moves": Moves, "empty_takes": EmptyTakes}


def rules_for(game: str, options: Options | Mapping[str, object] | None = None) -> Rules:
    """The rules of `game`, with any house rules applied. Raises `RulesError`."""
    rules = GAMES.get(game) or _find(game)
    if options is None or options == rules.options:
        return rules
    if not isinstance(options, Options):
        options = _read(rules.options, options)
    try:
        return _applied(rules, options)
    except TypeError:  # An `Options` made by hand, with a list of piles, cannot be hashed.
        return _applied(rules, _read(rules.options, options.as_dict()))


def _find(game: str) -> Rules:
    name = "-".join(game.lower().replace("_", " ").split())
    if name in GAMES:
        return GAMES[name]
    longer = [each for each in GAMES if each.startswith(f"{name}-")]
    if nearest := longer or get_close_matches(name[:60], GAMES, n=1, cutoff=0.5):
        raise RulesError(
            "There is no game called {typed!r}. Did you mean {nearest}?",
            reason="misspelt_game",
            typed=game[:60],
            nearest=nearest[0],
        )
    raise RulesError(
        "There is no game called {typed!r}. The games are {games}.",
        reason="no_such_game",
        typed=game[:60],
        games=", ".join(GAMES),
    )


def _read(options: Options, changes: Mapping[str, object]) -> Options:
    for name, value in changes.items():
        if name not in _HOUSE_RULES:
            raise RulesError(
                "There is no house rule called {typed!r}: they are {names}.",
                reason="no_such_house_rule",
                typed=name[:60],
                names=", ".join(_HOUSE_RULES),
            )
        try:
            options = msgspec.convert({**options.as_dict(), name: value}, Options)
        except msgspec.ValidationError:
            raise _bad_value(name) from None
    return options


def _bad_value(name: str) -> RulesError:
    if name in _CHOICES:
        *others, last = map(str, get_args(_CHOICES[name]))
        return RulesError(
            "The house rule {name} must be {others} or {last}.",
            reason="house_rule_not_a_choice",
            name=name,
            others=", ".join(others),
            last=last,
        )
    if name == "redeals":
        return RulesError(
            "The house rule redeals must be a whole number from 0 to {most:,}, "
            "or null for no limit.",
            reason="bad_redeals",
            most=MAX_REDEALS,
        )
    if name == "undo":
        return RulesError("The house rule undo must be true or false.", reason="bad_undo")
    if name == "piles":
        return RulesError(
            "The house rule piles must be a list of 1 to {most} sizes, "
            "each a whole number from 0 to {largest}.",
            reason="bad_piles",
            most=MAX_COLUMNS,
            largest=MAX_CARDS,
        )
    if name == "face_up":
        return RulesError(
            "The house rule face_up must be a whole number from 1 to {most}, or null for all.",
            reason="bad_face_up",
            most=MAX_CARDS,
        )
    least, most = (1, MAX_DECKS) if name == "decks" else (0, MAX_CELLS)
    return RulesError(
        "The house rule {name} must be a whole number from {least} to {most}.",
        reason="house_rule_out_of_range",
        name=name,
        least=least,
        most=most,
    )


@lru_cache(maxsize=256)
def _applied(rules: Rules, options: Options) -> Rules:
    given = {key: value for key, value in options.as_dict().items() if key in CLUB_KEYS}
    if given and rules.family != "foundations":
        raise RulesError(
            "{game} has no house rule {name}: "
            "only a game that builds its foundations card by card has.",
            reason="house_rule_not_for_game",
            game=rules.title,
            name=next(iter(given)),
        )
    changes = {key: value for key, value in given.items() if value != getattr(rules, key)}
    options = Options(options.draw, options.redeals, options.undo, **changes)
    if options == rules.options:
        return rules
    numbered = rules.numbered and "decks" not in changes and "piles" not in changes
    return _changed(rules, **changes, numbered=numbered, options=options)

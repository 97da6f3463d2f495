"""The games, as declarations over one set of rules, and their house rules."""

from collections.abc import Mapping
from difflib import get_close_matches
from types import MappingProxyType
from typing import Annotated, Literal

import msgspec
from msgspec.structs import asdict, replace

from .errors import RulesError
from .notation import MAX_PILES

DEFAULT_GAME = "forty-thieves-3"
MAX_REDEALS = 1_000_000

Draw = Literal[1, 3]
Redeals = Annotated[int, msgspec.Meta(ge=0, le=MAX_REDEALS)] | None


class Options(msgspec.Struct, frozen=True):
    """House rules, every one spelled out. `redeals` is null for no limit."""

    draw: Draw
    redeals: Redeals
    undo: bool


class Rules(msgspec.Struct, frozen=True, kw_only=True):
    """One game under one set of house rules. Get one from `rules_for`."""

    game: str
    title: str
    decks: int
    pile_sizes: tuple[int, ...]
    all_face_up: bool
    builds: Literal["same-suit", "alternate-colours"]
    moves_runs: bool
    empty_takes: Literal["any", "king"]
    shifts: bool = False
    options: Options

    def __post_init__(self) -> None:
        if fault := _fault_in(self):
            raise RulesError(f"The game {self.game} cannot be played as declared: {fault}.")

    @property
    def cards(self) -> int:
        """How many cards are in play, which is the score of a win."""
        return 52 * self.decks


def _fault_in(rules: Rules) -> str | None:
    """Why the engine would play these rules wrongly, if it would."""
    sizes, options = rules.pile_sizes, rules.options
    if rules.builds not in ("same-suit", "alternate-colours"):
        return f"builds is same-suit or alternate-colours, not {rules.builds!r}"
    if rules.empty_takes not in ("any", "king"):
        return f"empty_takes is any or king, not {rules.empty_takes!r}"
    if rules.decks < 1:
        return "it needs at least one deck"
    if not 1 <= len(sizes) <= MAX_PILES:
        return f"moves can name 1 to {MAX_PILES} piles, not {len(sizes)}"
    if min(sizes) < 0:
        return f"a pile cannot hold {min(sizes)} cards"
    if sum(sizes) > rules.cards:
        return f"its piles take {sum(sizes)} cards, and its decks have {rules.cards}"
    if rules.moves_runs and rules.all_face_up and max(sizes) > 1:
        return "with moves_runs a pile's face-up cards must be a run, and all_face_up deals others"
    if rules.moves_runs and rules.empty_takes == "any":
        return "with moves_runs an empty pile must take only a King, since a move has no count"
    if options.draw < 1:
        return f"a draw turns at least one card, not {options.draw}"
    if options.redeals is not None and options.redeals < 0:
        return f"it cannot have {options.redeals} redeals"
    return None


_FORTY_THIEVES_3 = Rules(
    game="forty-thieves-3",
    title="Forty Thieves (3 deck)",
    decks=3,
    pile_sizes=(4,) * 12,
    all_face_up=True,
    builds="same-suit",
    moves_runs=False,
    empty_takes="any",
    options=Options(draw=1, redeals=0, undo=True),
)
_TRIPLE_LEFT = Rules(
    game="triple-left",
    title="Triple Left",
    decks=3,
    pile_sizes=tuple(range(1, 13)),
    all_face_up=False,
    builds="alternate-colours",
    moves_runs=True,
    empty_takes="king",
    options=Options(draw=3, redeals=None, undo=True),
)
_DECLARED = (
    _FORTY_THIEVES_3,
    _TRIPLE_LEFT,
    replace(
        _TRIPLE_LEFT,
        game="triple-left-classic",
        title="Triple Left (classic)",
        shifts=True,
        options=Options(draw=1, redeals=0, undo=True),
    ),
    replace(
        _FORTY_THIEVES_3, game="forty-thieves", title="Forty Thieves", decks=2, pile_sizes=(4,) * 10
    ),
    replace(
        _TRIPLE_LEFT, game="klondike", title="Klondike", decks=1, pile_sizes=tuple(range(1, 8))
    ),
)
GAMES: Mapping[str, Rules] = MappingProxyType({rules.game: rules for rules in _DECLARED})

_EXPECTED = {
    "draw": "1 or 3",
    "redeals": f"a whole number from 0 to {MAX_REDEALS:,}, or null for no limit",
    "undo": "true or false",
}


def rules_for(game: str, options: Options | Mapping[str, object] | None = None) -> Rules:
    """The rules of `game`, with any house rules applied. Raises `RulesError`."""
    rules = _find(game)
    if options is None:
        return rules
    if not isinstance(options, Options):
        options = _with_house_rules(rules.options, options)
    return rules if options == rules.options else replace(rules, options=options)


def _find(game: str) -> Rules:
    name = "-".join(game.lower().replace("_", " ").split())
    if name in GAMES:
        return GAMES[name]
    nearest = get_close_matches(name[:60], GAMES, n=1, cutoff=0.5)
    hint = f"Did you mean {nearest[0]}?" if nearest else f"The games are {', '.join(GAMES)}."
    raise RulesError(f"There is no game called {game[:60]!r}. {hint}")


def _with_house_rules(options: Options, changes: Mapping[str, object]) -> Options:
    for name, value in changes.items():
        if name not in _EXPECTED:
            raise RulesError(
                f"There is no house rule called {name[:60]!r}: they are {', '.join(_EXPECTED)}."
            )
        try:
            options = msgspec.convert({**asdict(options), name: value}, Options)
        except msgspec.ValidationError:
            raise RulesError(f"The house rule {name} must be {_EXPECTED[name]}.") from None
    return options

"""The declaration of a game, and the house rules that change one."""

from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import UNSET, Meta, UnsetType

from .cards import RANKS, SUITS
from .errors import RulesError
from .moves import MAX_CELLS, MAX_PILES

MAX_REDEALS = 1_000_000
MAX_DECKS = 4
MAX_COLUMNS = 16
MAX_CARDS = 52 * MAX_DECKS

Draw = Literal[1, 3]
Redeals = Annotated[int, Meta(ge=0, le=MAX_REDEALS)] | None
Family = Literal["foundations", "spider", "golf", "pyramid"]
Builds = Literal["same-suit", "alternate-colours", "same-colour", "any-suit"]
Moves = Literal["card", "run", "suit-run", "group", "room"]
EmptyTakes = Literal["any", "king", "none"]
_PileSize = Annotated[int, Meta(ge=0, le=MAX_CARDS)]

CLUB_KEYS = ("decks", "piles", "face_up", "builds", "moves", "empty_takes", "cells")
"""The house rules that stand for the field of the same name in a declaration."""


class Options(msgspec.Struct, frozen=True):
    """House rules. `redeals` is null for no limit, and `face_up` for all.

    Those after `undo` are a club's own, and are there only where they differ from the game's.
    """

    draw: Draw
    redeals: Redeals
    undo: bool
    decks: Annotated[int, Meta(ge=1, le=MAX_DECKS)] | UnsetType = UNSET
    piles: (
        Annotated[tuple[_PileSize, ...], Meta(min_length=1, max_length=MAX_COLUMNS)] | UnsetType
    ) = UNSET
    face_up: Annotated[int, Meta(ge=1, le=MAX_CARDS)] | UnsetType | None = UNSET
    builds: Builds | UnsetType = UNSET
    moves: Moves | UnsetType = UNSET
    empty_takes: EmptyTakes | UnsetType = UNSET
    cells: Annotated[int, Meta(ge=0, le=MAX_CELLS)] | UnsetType = UNSET

    def __repr__(self) -> str:
        return f"Options({', '.join(f'{key}={value!r}' for key, value in self.as_dict().items())})"

    def as_dict(self) -> dict[str, Any]:
        fields = msgspec.structs.asdict(self)
        return {key: value for key, value in fields.items() if value is not UNSET}

    def to_json(self) -> str:
        """Equal house rules of one game give equal text."""
        return msgspec.json.encode(self).decode()

    @staticmethod
    @lru_cache(maxsize=256)
    def from_json(text: str) -> "Options":
        return msgspec.json.decode(text, type=Options)


class Rules(msgspec.Struct, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """One game under one set of house rules. Get one from `rules_for`.

    docs/rules.md explains each field.
    """

    game: str
    title: str
    like: str | None = None
    family: Family = "foundations"
    decks: int = 1
    suits: str = SUITS
    piles: tuple[int, ...]
    rows: tuple[tuple[int, ...], ...] = ()
    face_up: int | None = None
    builds: Builds = "any-suit"
    moves: Moves = "card"
    empty_takes: EmptyTakes = "none"
    cells: int = 0
    shifts: bool = False
    wraps: bool = False
    numbered: bool = False
    options: Options = Options(draw=1, redeals=0, undo=True)

    def __post_init__(self) -> None:
        if fault := _fault_in_deal(self) or _fault_in_play(self):
            raise RulesError(f"{self.title} cannot be played with these rules: {fault}.")
        _check_house_rules(self)

    @property
    def cards(self) -> int:
        return 52 * self.decks

    @cached_property
    def deck(self) -> tuple[str, ...]:
        """Every card in play, by its number."""
        suits = self.suits
        return tuple(RANKS[i % 13] + suits[i // 13 % len(suits)] for i in range(self.cards))

    @cached_property
    def clears(self) -> bool:
        """Whether the aim is to clear the tableau, and not to build foundations."""
        return self.family in ("golf", "pyramid")

    @cached_property
    def winning_score(self) -> int:
        return sum(self.piles) if self.clears else self.cards

    @property
    def stock_size(self) -> int:
        """How many cards the stock starts with."""
        return self.cards - sum(self.piles) - (self.family == "golf")

    @cached_property
    def places(self) -> tuple[tuple[int, int], ...]:
        """Each pile's row, and its column in half cards. Empty where the piles are columns."""
        return tuple((row, column) for row, columns in enumerate(self.rows) for column in columns)

    @cached_property
    def covered_by(self) -> tuple[tuple[int, ...], ...]:
        """For each pile, the piles that overlap it."""
        return tuple(
            tuple(
                other
                for other, place in enumerate(self.places)
                if place in ((row + 1, column - 1), (row + 1, column + 1))
            )
            for row, column in self.places
        ) or ((),) * len(self.piles)

    @property
    def is_standard(self) -> bool:
        """Whether every house rule is the game's own."""
        from .games import GAMES  # It declares the games with this class.

        return self.game in GAMES and self.options == GAMES[self.game].options

    @property
    def is_club_variant(self) -> bool:
        return any(getattr(self.options, key) is not UNSET for key in CLUB_KEYS)

    @cached_property
    def key(self) -> str:
        """Equal for equal rules."""
        return f"{self.game} {self.options.to_json()}"

    @property
    def pile_sizes(self) -> tuple[int, ...]:
        return self.piles

    @property
    def all_face_up(self) -> bool:
        return self.face_up is None

    @property
    def moves_runs(self) -> bool:
        return self.moves != "card"


def _fault_in_deal(rules: Rules) -> str | None:
    sizes, most = rules.piles, MAX_PILES if rules.rows else MAX_COLUMNS
    if not 1 <= rules.decks <= MAX_DECKS:
        return f"it takes 1 to {MAX_DECKS} decks, not {rules.decks}"
    if rules.suits not in ("S", "HS", SUITS):
        return f"suits is S, HS or {SUITS}, not {rules.suits!r}"
    if not 1 <= len(sizes) <= most:
        return f"it takes 1 to {most} piles, not {len(sizes)}"
    if min(sizes) < 0:
        return f"a pile cannot hold {min(sizes)} cards"
    if rules.face_up is not None and rules.face_up < 1:
        return "the top card of a pile must be face up"
    if rules.rows and not (rules.clears and sizes == (1,) * len(rules.places)):
        return "rows are for a game that clears, with a pile of one card for each place"
    if rules.numbered and (rules.decks, rules.suits, sum(sizes)) != (1, SUITS, 52):
        return "numbered deals lay out one whole deck"
    return None


def _fault_in_play(rules: Rules) -> str | None:
    options = rules.options
    choices = {"family": Family, "builds": Builds, "moves": Moves, "empty_takes": EmptyTakes}
    for field, kind in choices.items():
        if (value := getattr(rules, field)) not in get_args(kind):
            return f"{field} is one of {', '.join(get_args(kind))}, not {value!r}"
    if not 0 <= rules.cells <= MAX_CELLS:
        return f"it takes 0 to {MAX_CELLS} cells, not {rules.cells}"
    if options.draw < 1:
        return f"a draw turns at least one card, not {options.draw}"
    if options.redeals is not None and options.redeals < 0:
        return f"it cannot have {options.redeals} redeals"
    if rules.family != "foundations" and (rules.cells or rules.shifts):
        return "cells and the shift are for games that build foundations card by card"
    if rules.clears and not rules.winning_score:
        return "there is no card to clear"
    if rules.family == "spider" and rules.stock_size % len(rules.piles):
        return f"a stock of {rules.stock_size} cannot be dealt in rows of {len(rules.piles)}"
    return None


def _check_house_rules(rules: Rules) -> None:
    """What a player can get wrong. The faults above take a mistake in a declaration."""
    if rules.stock_size < 0:
        dealt = {"game": rules.title, "dealt": rules.cards - rules.stock_size}
        if rules.decks == 1:
            raise RulesError(
                "{game} cannot be played with these rules: "
                "the piles take {dealt} cards, and 1 deck has only 52.",
                reason="piles_exceed_deck",
                **dealt,
            )
        raise RulesError(
            "{game} cannot be played with these rules: "
            "the piles take {dealt} cards, and {decks} decks have only {cards}.",
            reason="piles_exceed_decks",
            decks=rules.decks,
            cards=rules.cards,
            **dealt,
        )
    if rules.family == "spider" and (rules.options.draw, rules.options.redeals) != (1, 0):
        raise RulesError(
            "{game} cannot be played with these rules: "
            "its stock is dealt onto the piles, so draw stays 1 and redeals 0.",
            reason="stock_is_dealt",
            game=rules.title,
        )

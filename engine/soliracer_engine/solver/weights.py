"""The numbers by which a search judges boards."""

from typing import NamedTuple

STAGE_DRAWS = 6
STAGES = 18
"""The stage in which the stock is empty. Each earlier one has `STAGE_DRAWS` more cards in it."""


class Weights(NamedTuple):
    """What a card costs where it lies. A card that has scored costs nothing.

    `Layout` says what it is for a card to arrive, and to be due, needed or relieved.
    """

    card: int = 0
    low: int = 0  # for each rank below King
    very_low: int = 0  # for each rank below 4
    king: int = 0
    hidden: int = 0
    wait: int = 0  # for each draw from its arrival until it is due
    copy: int = 0  # for each copy of it that came earlier
    early: int = 0  # for each draw from now until it is due
    ready: int = 0  # it is due already
    spare: int = 0  # it is relieved by the time that it can be scored
    unneeded: int = 0  # for each draw from now until it is needed
    no_builder: int = 0  # for each draw until the next lower card of its suit comes
    no_base: int = 0  # for each draw until the next higher one comes
    # At the bottom of a pile:
    first: int = 0
    first_low: int = 0  # for each rank below King
    first_due: int = 0  # for each draw before it is due
    # The next three groups are off if `loose` is 0. On a card that it is not built on:
    loose: int = 0
    on_next_lower: int = 0  # that card could be built on it
    on_lower: int = 0  # that card is lower
    on_sooner: int = 0  # that card is due sooner
    buries_lower: int = 0  # for each lower card beneath
    buries_suit: int = 0  # a lower card of its suit is beneath
    buries_sooner: int = 0  # for each card beneath that is due sooner
    delays: int = 0  # for each draw by which the soonest of those is sooner
    # On a card that it is built on:
    off_suit: int = 0  # that card is of another suit
    built_over_lower: int = 0  # as `buries_lower`
    built_delays: int = 0  # as `delays`
    # On any card:
    height: int = 0  # for each card beneath
    over_hidden: int = 0  # for each of those that is face down
    over_lower: int = 0  # a lower card is beneath
    over_lowest: int = 0  # for each rank by which the lowest of those is lower
    over_suit: int = 0  # for each lower card of its suit beneath
    over_copies: int = 0  # for each further copy of the one of those that has most
    over_twin: int = 0  # for each copy of itself beneath
    # In the waste alone, by the `jams` met in digging down to a card:
    jam: int = 0  # for its own
    worst_jam: int = 0  # for as much of that as is more than any beneath


class Crowding(NamedTuple):
    """What a board costs for having only so many empty piles and cells."""

    none: int = 0
    one: int = 0
    two: int = 0
    three: int = 0


class Prices(NamedTuple):
    tableau: Weights = Weights()
    waste: Weights = Weights()
    cell: Weights = Weights()
    crowding: Crowding = Crowding()

    def flat(self) -> list[int]:
        return [*self.tableau, *self.waste, *self.cell, *self.crowding]

    @classmethod
    def from_flat(cls, numbers: list[int]) -> "Prices":
        size = len(Weights._fields)
        tableau, waste, cell = (Weights(*numbers[at : at + size]) for at in (0, size, 2 * size))
        return cls(tableau, waste, cell, Crowding(*numbers[3 * size :]))


class Tuning(NamedTuple):
    """How to search one kind of game.

    `effort` is how many boards a layer visits for each one that it keeps, and `last_effort` is
    the same once nothing can be drawn. Each sweep is `growth` times as wide as the last, and has
    its weights changed by up to the share `jitter`, so that each fails differently. After
    `narrow_sweeps` it goes straight to the widest, which suits a game small enough to exhaust.

    With a `drift`, which is added to the prices at each stage, times count from the stage's start
    and not the search's. That takes a single pass through the stock.
    """

    prices: Prices
    drift: Prices | None = None
    effort: int = 3
    last_effort: int = 60
    growth: float = 1.5
    jitter: float = 0.25
    narrow_sweeps: int | None = None

    def stage(self, stock: int) -> int:
        return STAGES - (stock + STAGE_DRAWS - 1) // STAGE_DRAWS if self.drift else 0

    def prices_at(self, stage: int) -> Prices:
        if not self.drift:
            return self.prices
        pairs = zip(self.prices.flat(), self.drift.flat(), strict=True)
        return Prices.from_flat([price + stage * drift for price, drift in pairs])

"""What a player may know."""

import msgspec

from .picture import Picture, Pictured

Pile = tuple[str, ...]


class View(msgspec.Struct, Pictured, frozen=True, gc=False, omit_defaults=True):
    """All that a player may know. Piles are bottom first, and a face-down card is `??`.

    `stock` counts its cards; `redeals` is how many are left, or null for no limit; `foundations`
    gives each suit's pile heights, highest first; `undo` says whether `u` is legal now.
    `cells` has a card or null for each cell, and is sent only in a game that has some.
    """

    tableau: tuple[Pile, ...]
    waste: Pile
    stock: int
    redeals: int | None
    foundations: dict[str, tuple[int, ...]]
    score: int
    undo: bool
    cells: tuple[str | None, ...] = ()

    def __hash__(self) -> int:
        # A search keeps views in sets, and the default hash would fail on `foundations`.
        return hash((self.tableau, self.waste, self.stock, self.redeals, self.undo, self.cells))

    def _picture(self) -> Picture:
        return Picture(self)

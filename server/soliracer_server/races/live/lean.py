"""What a room's lean followers hold of its standings, and what they lack."""

from collections.abc import Collection, Container
from itertools import compress
from math import inf
from operator import attrgetter, ne

from msgspec import UNSET
from msgspec.structs import astuple

from soliracer_client.protocol.replies import Standing

Change = dict[str, object]

_FIELDS = Standing.__struct_fields__
_URGENT = attrgetter(*(name for name in _FIELDS if name not in ("moves", "moved_at")))


def _change(held: Standing, row: Standing) -> Change:
    values = astuple(row)
    changed = compress(zip(_FIELDS, values, strict=True), map(ne, astuple(held), values))
    return {"player": row.player, **dict(changed)}


class HeldRows:
    """Rows as they were last sent. The first ones are all new."""

    __slots__ = ("_rows",)

    def __init__(self) -> None:
        self._rows: dict[str, Standing] | None = None

    def rows(self) -> list[Standing]:
        return list(self._rows.values()) if self._rows else []

    def players(self) -> Collection[str]:
        return self._rows or ()

    def update(self, rows: list[Standing], may_wait: Container[str]) -> list[Change] | None:
        """Take `rows` as sent, and return the changes. None means that all must go whole.

        A player who `may_wait` is left out if nothing but their count of moves has changed.
        """
        held = self._rows
        # A client sorts by rank alone, which leaves a tie in the order that it had.
        places = {row.player: row.rank or inf for row in rows}
        if (
            held is None
            or held.keys() != places.keys()
            or sorted(held, key=places.__getitem__) != [*places]
        ):
            self._rows = {row.player: row for row in rows}
            return None
        changes = []
        for row in rows:
            old = held.pop(row.player)
            if row != old and not (row.player in may_wait and _URGENT(row) == _URGENT(old)):
                changes.append(_change(old, row))
                old = row
            held[row.player] = old
        # A change cannot say that a field is gone, as an erased player's rating is.
        return None if any(UNSET in change.values() for change in changes) else changes

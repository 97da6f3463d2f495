"""A board as it is laid out on a table: in text for a terminal, and in HTML for a notebook."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from itertools import zip_longest
from textwrap import fill
from typing import TYPE_CHECKING, Any, NamedTuple

from .cards import FACE_DOWN, RANKS, RED, label
from .moves import UNDO

if TYPE_CHECKING:
    from .view import View

_NO_CARD = "--"
_LINE_WIDTH = 78
_PILES_IN_A_LINE = 16
_CARD_STYLE = (
    "display:inline-block;width:2.6em;margin:1px;border:1px solid #888;border-radius:4px;"
    "text-align:center"
)


class Picture(NamedTuple):
    """It is made from a view, so it can show no hidden card."""

    view: View
    title: str = ""
    legal: Sequence[str] | None = None
    rows: Sequence[Sequence[int]] = ()

    def text(self) -> str:
        """In the notation of moves and views, which is ASCII."""
        lines = [self._heading(), *(_labelled(*zone) for zone in self._zones()), ""]
        for row in self._rows():
            for cells in zip_longest(*(pile for _, pile in row), fillvalue=""):
                line = ""
                for (column, _), cell in zip(row, cells, strict=True):
                    line = line.ljust(column * 5 // 2) + cell
                lines.append(line.rstrip())
        if self.legal is not None:
            lines += ["", _labelled("legal", self._moves())]
        return "\n".join(lines)

    def html(self) -> str:
        lines = [f"<b>{escape(self._heading())}</b>"]
        lines += [f"{name} {_cards(cards)}" for name, cards in self._zones()]
        for row in self._rows():
            piles = "".join(
                f'<div style="text-align:center;grid-column:{column + 1}/span 2">'
                f"{name}<br>{_cards(cards, '<br>')}</div>"
                for column, (name, *cards) in row
            )
            lines.append(f'<div style="display:grid;grid-auto-columns:1.6em">{piles}</div>')
        if self.legal is not None:
            lines.append(f"legal <code>{escape(' '.join(self._moves()))}</code>")
        return "".join(f'<div style="margin:6px 0">{line}</div>' for line in lines)

    def _zones(self) -> list[tuple[str, Sequence[str]]]:
        zones = (
            ("foundations", self._foundation_tops()),
            ("cells", [card or _NO_CARD for card in self.view.cells]),
            ("waste", self.view.waste or (_NO_CARD,)),
        )
        return [(name, cards) for name, cards in zones if cards]

    def _rows(self) -> list[list[tuple[int, tuple[str, ...]]]]:
        """Each row's piles, with their names first, and their columns in half cards."""
        tableau = self.view.tableau
        piles = ((f"t{number}", *(pile or (_NO_CARD,))) for number, pile in enumerate(tableau, 1))
        rows = self.rows
        if not rows:
            # A view alone does not tell its layout, so too many piles for a line are wrapped.
            firsts = range(0, len(tableau), _PILES_IN_A_LINE)
            rows = [range(0, 2 * min(len(tableau) - i, _PILES_IN_A_LINE), 2) for i in firsts]
        return [list(zip(columns, piles, strict=False)) for columns in rows]

    def _heading(self) -> str:
        view = self.view
        redeals = "unlimited" if view.redeals is None else view.redeals
        counts = f"score {view.score}, stock {view.stock}, redeals {redeals}"
        if view.undo:
            counts += ", can undo"
        return f"{self.title}: {counts}" if self.title else counts

    def _foundation_tops(self) -> list[str]:
        return [
            RANKS[height - 1] + suit if height else _NO_CARD
            for suit, heights in self.view.foundations.items()
            for height in heights
        ]

    def _moves(self) -> list[str]:
        return [*(self.legal or ()), *([UNDO] if self.view.undo else [])] or ["(none)"]


class Pictured:
    """Prints as its picture. IPython and Jupyter look for the two `_repr_` methods."""

    __slots__ = ()

    def _picture(self) -> Picture:
        raise NotImplementedError

    def __str__(self) -> str:
        return self._picture().text()

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return self._picture().html()


def _labelled(name: str, words: Sequence[str]) -> str:
    return fill(
        " ".join(words),
        _LINE_WIDTH,
        initial_indent=name.ljust(13),
        subsequent_indent=" " * 13,
        break_on_hyphens=False,
    )


def _cards(cards: Sequence[str], between: str = "") -> str:
    return between.join(map(_card, cards))


def _card(card: str) -> str:
    if card == _NO_CARD:
        look, face = "border-style:dashed", "&nbsp;"
    elif card == FACE_DOWN:
        look, face = "background:#35609c", "&nbsp;"
    else:
        look, face = f"background:#fff;color:{'#c01616' if card in RED else '#111'}", label(card)
    return f'<span style="{_CARD_STYLE};{look}">{face}</span>'

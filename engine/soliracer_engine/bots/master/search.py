"""A best-first search over the known cards. It carries on past a card that would turn up."""

from __future__ import annotations

from functools import cache
from heapq import heappop, heappush
from math import fsum, inf
from typing import NamedTuple

from ...moves import FOUNDATION, WASTE
from .judge import Judge
from .layout import ANY_CARD, HIDDEN, KINGS, Layout, set_of


class Line(NamedTuple):
    """A sequence of steps, held as its last one. The empty line has no `before`.

    A step takes the cards from place `at` of `source` to `target`, in however many moves.
    """

    layout: Layout
    before: Line | None = None
    source: int = 0
    at: int = 0
    target: int = 0
    paid: float = 0
    turns_up: bool = False
    """In this step or an earlier one."""


class _Pile(NamedTuple):
    """`top` and `takes` are sets. `movable` is the set of cards that can be lifted from it."""

    cost: float
    top: int
    takes: int
    movable: int


class Search:
    """A step waits with a guess at its cost, from the two piles that it changes.

    Only the steps with the best guesses are ever taken and judged in full.
    """

    def __init__(self, judge: Judge) -> None:
        self._judge, self._rules = judge, judge.rules
        self._pile = cache(self._assess_pile)
        self._lines = [Line(judge.start)]
        self._seen = {self._key(judge.start)}
        self._waiting: list[tuple[float, int, int, int, int]] = []
        self._cost_of_start = self._expand(self._lines[0])

    def best_line(self, steps: int, must_progress: bool) -> Line | None:
        """The cheapest line within `steps` steps, or the first that wins. Ask only once.

        Progress is to score, to play from the talon or to turn a card up: none can be reversed.
        """
        start, lines = self._judge.start, self._lines
        best, least = (None, inf) if must_progress else (lines[0], self._cost_of_start)
        while self._waiting and len(lines) < steps:
            _, before, source, at, target = heappop(self._waiting)
            if not (line := self._take(lines[before], source, at, target)):
                continue
            layout = line.layout
            if layout.home.bit_count() == self._rules.cards:
                return line
            lines.append(line)
            cost = self._expand(line)
            progress = line.turns_up or layout.home != start.home or layout.talon != start.talon
            if cost < least and (progress or not must_progress):
                best, least = line, cost
        return best

    def _key(self, layout: Layout) -> object:
        piles = layout.tableau if self._rules.shifts else sorted(layout.tableau)
        return *piles, layout.talon, layout.drawn % self._rules.options.draw and layout.drawn

    def _assess_pile(self, pile: bytes) -> _Pile:
        judge, top = self._judge, set_of(pile[-1:])
        movable = set_of(pile[self._start_of_run(pile) :])
        return _Pile(judge.pile_cost(pile), top, judge.followers(top), movable)

    def _start_of_run(self, pile: bytes) -> int:
        if self._rules.moves == "run":
            return pile.count(HIDDEN)
        at = len(pile) - 1
        while at > 0 and self._judge.followers(1 << pile[at - 1]) >> pile[at] & 1:
            at -= 1
        return at

    def _take(self, before: Line, source: int, at: int, target: int) -> Line | None:
        """The longer line, or None if its layout has been reached before."""
        judge, earlier = self._judge, before.layout
        layout = earlier.after(source, at, target, self._rules.shifts)
        if (key := self._key(layout)) in self._seen:
            return None
        self._seen.add(key)
        paid, turns_up = before.paid + judge.step, before.turns_up
        if source == WASTE:
            card = earlier.talon[at]
            paid -= judge.in_talon[card]
        else:
            card = earlier.tableau[source][at]
            if self._rules.moves == "run" and not turns_up:
                turns_up = any(pile[-1] == HIDDEN for pile in layout.tableau if pile)
        if target == FOUNDATION:
            paid += judge.at_home[card][earlier.copies_home(card)]
        return Line(layout, before, source, at, target, paid, turns_up)

    def _expand(self, line: Line) -> float:
        """Put the steps that can follow the newest line in waiting, and return its cost."""
        judge, layout, assess, waiting = self._judge, line.layout, self._pile, self._waiting
        tableau, talon, runs = layout.tableau, layout.talon, self._rules.moves == "run"
        costs, each_top, takes, movable = zip(*map(assess, tableau), strict=True)
        tops = 0
        for top in each_top:
            tops |= top
        scorable, spaces = layout.scorable(self._rules.decks), tableau.count(b"")
        if judge.whole_stock:
            places = layout.places_in_reach(self._rules.options.draw)
        else:
            places = (len(talon) - 1,) if talon else ()
        cost = line.paid + fsum(costs) + judge.prospects(layout, places, tops, scorable, spaces)

        number, stepped, fits = len(self._lines) - 1, cost + judge.step, judge.followers(tops)
        fills = (KINGS if runs else ANY_CARD) if spaces else 0
        playable = fits | scorable | fills

        def offer(source: int, at: int, cards: bytes, guess: float, onto: int, fill: int) -> None:
            """`onto` and `fill` are the cards that may go on a pile, and into a space."""
            card = cards[0]
            bit = 1 << card
            if bit & scorable and len(cards) == 1:
                scored = guess + judge.at_home[card][layout.copies_home(card)]
                heappush(waiting, (scored, number, source, at, FOUNDATION))
            targets = [to for to, taken in enumerate(takes) if bit & taken] if bit & onto else []
            if bit & fill:
                targets.append(tableau.index(b""))
            for target in targets:
                built = guess + assess(tableau[target] + cards).cost - costs[target]
                heappush(waiting, (built, number, source, at, target))

        for source, liftable in enumerate(movable):
            if not liftable & playable:
                continue
            pile = tableau[source]
            size = liftable.bit_count() if runs else min(liftable.bit_count(), 1 << spaces)
            for at in range(len(pile) - size, len(pile)):
                if runs:
                    # The only gain in splitting a run is to score the card that this uncovers.
                    splits = at > len(pile) - size and not scorable >> pile[at - 1] & 1
                    onto, fill = (0, 0) if splits else (fits, fills if at else 0)
                else:
                    onto, fill = fits, fills if at and 2 * (len(pile) - at) <= 1 << spaces else 0
                if (onto | fill | scorable) >> pile[at] & 1:
                    lifted = stepped + assess(pile[:at]).cost - costs[source]
                    offer(source, at, pile[at:], lifted, onto, fill)
        for at in places:
            if playable >> talon[at] & 1:
                lifted = stepped - judge.in_talon[talon[at]]
                offer(WASTE, at, talon[at : at + 1], lifted, fits, fills)
        return cost

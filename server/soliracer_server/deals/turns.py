"""Who wants winnable deals, and whose turn it is at the solver."""

from collections import Counter
from typing import NamedTuple

from soliracer_engine import Rules

from . import limits


class Want(NamedTuple):
    rules: Rules
    asker: str | None
    """A player's id, or None for the site itself."""
    scheduled: bool


class Misses(NamedTuple):
    """The search for one set of rules since its last win, and when its last turn ended."""

    turns: int = 0
    deals: int = 0
    at: int = 0


class Turns:
    """Times are the site's, in milliseconds."""

    def __init__(self) -> None:
        # Each is in the order of turns: whoever has just had one goes to the back.
        self._until: dict[Want, int] = {}
        self._askers: dict[str | None, None] = {}
        self._misses: dict[Rules, Misses] = {}

    def add(self, want: Want, now: int) -> bool:
        """Whether it is new."""
        is_new = self._until.get(want, now) <= now
        self._until[want] = now + limits.WANTED_S * 1000
        if is_new:
            theirs = [each for each in self._until if each.asker == want.asker]
            if want.asker is not None and len(theirs) > limits.MOST_WANTED_BY_ONE:
                self._drop_one_of(theirs)
            elif len(self._until) > limits.MOST_WANTED:
                self._drop_one_of(list(self._until))
        return is_new

    def _drop_one_of(self, wants: list[Want]) -> None:
        del self._until[min(wants, key=lambda w: (w.asker is None, w.scheduled, self._until[w]))]

    def wants(self, now: int) -> list[Want]:
        """Those that still stand, without the ones that rest."""
        self._until = {want: until for want, until in self._until.items() if until > now}
        return [want for want in self._until if not self._rests(want.rules, now)]

    def next(self, ready: Counter[tuple[str, bool]], now: int) -> Want | None:
        """Those with no deal go first, scheduled races before players. Then askers take turns."""
        wants = self.wants(now)
        askers = {want.asker for want in wants}
        self._askers = {asker: None for asker in self._askers if asker in askers}
        place = {asker: index for index, asker in enumerate(self._askers)}

        def order(want: Want) -> tuple[bool, bool, bool, int, int]:
            rules, count = want.rules, ready[want.rules.key, want.scheduled]
            doubtful = not rules.is_standard and self.misses(rules).turns >= limits.DOUBTFUL_AFTER
            is_urgent = want.scheduled and not doubtful
            return (
                self.is_hopeless(rules),
                count > 0,
                not is_urgent,
                place.get(want.asker, -1),
                count,
            )

        short = (want for want in wants if ready[want.rules.key, want.scheduled] < limits.STOCK)
        return min(short, key=order, default=None)

    def note_turn(self, want: Want, won: bool, deals: int, now: int) -> None:
        if want in self._until:
            self._until[want] = self._until.pop(want)
        self._askers[want.asker] = self._askers.pop(want.asker, None)
        before = self._misses.pop(want.rules, Misses())
        if won:
            return
        if now - before.at >= limits.REST_S * 1000:
            before = Misses()
        self._misses[want.rules] = Misses(before.turns + 1, before.deals + deals, now)
        if len(self._misses) > limits.MOST_MISSES_REMEMBERED:
            del self._misses[next(iter(self._misses))]

    def misses(self, rules: Rules) -> Misses:
        return self._misses.get(rules, Misses())

    def is_hopeless(self, rules: Rules) -> bool:
        """A game's own rules never are: they have wins, however slow the solver is."""
        return self.misses(rules).turns >= limits.HOPELESS_AFTER and not rules.is_standard

    def _rests(self, rules: Rules, now: int) -> bool:
        is_recent = now - self.misses(rules).at < limits.REST_S * 1000
        return is_recent and self.is_hopeless(rules)

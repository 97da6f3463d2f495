"""Positions of the games that clear from which, by counting alone, no line wins."""

from collections import Counter
from functools import lru_cache
from itertools import chain, combinations

from ..cards import RANK
from ..position import Position
from ..rules import Rules
from .layout import whole_piles

_MOST_COPIES_TRIED = 4


def is_dead_end(position: Position) -> bool:
    rules = position.rules
    if rules.family == "golf":
        return position.view.redeals == 0 and _lacks_neighbours(position)
    return rules.family == "pyramid" and bool(rules.rows) and _lacks_partners(position)


def _lacks_neighbours(position: Position) -> bool:
    """Each card must be laid on a neighbour of its own, and the waste's lower cards are gone."""
    *piles, waste, stock = whole_piles(position)
    needs = Counter(RANK[card] for card in chain(*piles))
    supply = needs + Counter(RANK[card] for card in stock + waste[-1:])
    if position.rules.wraps:
        supply[0], supply[14] = supply[13], supply[1]
    for rank in range(1, 14):
        # The rank below is of no use to any higher card, so it is spent first.
        supply[rank + 1] -= max(0, needs[rank] - supply[rank - 1])
        if supply[rank + 1] < 0:
            return True
    return False


def _lacks_partners(position: Position) -> bool:
    """Any cards of a rank need as many partners, and none can pair with one over or under it."""
    *piles, waste, stock = whole_piles(position)
    in_hand, in_line = Counter(RANK[card] for card in waste + stock), _in_line(position.rules)
    places: list[set[int]] = [set() for _ in range(14)]
    for place, pile in enumerate(piles):
        if pile:
            places[RANK[pile[0]]].add(place)
    return any(
        len(set().union(*(places[13 - rank] - in_line[place] for place in group)))
        + in_hand[13 - rank]
        < size
        for rank in range(1, 13)
        if len(places[rank]) <= _MOST_COPIES_TRIED
        for size in range(in_hand[13 - rank] + 1, len(places[rank]) + 1)
        for group in combinations(places[rank], size)
    )


@lru_cache(maxsize=8)
def _in_line(rules: Rules) -> list[set[int]]:
    """For each place, those that are over or under it, however far."""
    over: dict[int, set[int]] = {}
    for place, covers in reversed(list(enumerate(rules.covered_by))):
        over[place] = set(covers).union(*(over[cover] for cover in covers))
    return [
        over[place] | {other for other in over if place in over[other]} for place in sorted(over)
    ]

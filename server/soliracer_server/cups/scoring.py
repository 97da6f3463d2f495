"""A cup's table from the ranks of its rounds. The server and `soliracer verify` share it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from math import ceil, inf
from typing import NamedTuple, Protocol

from msgspec import Struct

from soliracer_client.protocol.replies import CupFormat, CupStanding

# Equal sums of floats may differ in their last digits.
EQUAL_TO_DIGITS = 9
# In a knockout's round, these rank below any matchpoints.
NO_RESULT, WITHDREW = -1, -2


class Round(Struct):
    """The rank of each player of a finished race, and which of them were never sent its board."""

    ranks: dict[str, int]
    absent: list[str]


class Contestant(Protocol):
    player: str
    name: str
    bot: bool
    withdrew_in: int | None
    removed: bool


class Table(NamedTuple):
    standings: list[CupStanding]
    still_in: list[str]
    """Those who have a place in the next round."""
    winners: list[str]
    """If the cup ended here: those ranked first, unless they never came, or were disqualified."""


def matchpoints(result: Round) -> dict[str, float]:
    """The share of the others beaten, from 0 to 100, a tie counting half."""
    field, sharing = len(result.ranks), Counter(result.ranks.values())
    points = {
        player: 100 * (field - rank - (sharing[rank] - 1) / 2) / (field - 1) if field > 1 else 50.0
        for player, rank in result.ranks.items()
    }
    return points | dict.fromkeys(result.absent, 0.0)


class Tally:
    """What follows from the rounds alone, whoever is entered. It is the costly part of a table."""

    def __init__(self, results: Sequence[Round]) -> None:
        self.points = points = [matchpoints(result) for result in results]
        self.came = set[str]().union(*(result.ranks.keys() - result.absent for result in results))
        scored = set[str]().union(*points)
        self.totals = {player: sum(won.get(player, 0.0) for won in points) for player in scored}
        self.round_points = {
            player: [round(won[player], 2) if player in won else None for won in points]
            for player in scored
        }


def places(field: int, rounds_left: int) -> int:
    """How many go through from a knockout's round. All but one go out, evenly over the rounds."""
    return max(1, field - ceil((field - 1) / rounds_left))


def is_decided(format: CupFormat, rounds_left: int, still_in: Sequence[str]) -> bool:
    return not rounds_left or len(still_in) < (2 if format == "knockout" else 1)


def work_out(format: CupFormat, rounds: int, entrants: Sequence[Contestant], tally: Tally) -> Table:
    """`rounds` is how many are planned. Those who share a rank stay in the order given."""
    points = tally.points
    totals = {each.player: tally.totals.get(each.player, 0.0) for each in entrants}
    out: dict[str, int] = {}
    last: dict[str, float] = {}
    worth: Mapping[str, tuple[float, ...]]
    if format == "knockout":
        out, last = knock_out(rounds, entrants, points)
        worth = {player: (out.get(player, inf), last.get(player, 0)) for player in totals}
    else:
        worth = {player: (round(total, EQUAL_TO_DIGITS),) for player, total in totals.items()}
    listed = [each for each in entrants if not each.removed]
    listed.sort(key=lambda each: worth[each.player], reverse=True)
    standings: list[CupStanding] = []
    for _, equals in groupby(listed, key=lambda each: worth[each.player]):
        rank = len(standings) + 1
        standings += [
            CupStanding(
                rank=rank,
                player=each.player,
                name=each.name,
                bot=each.bot,
                points=round(float(totals[each.player]), 2),
                out=out.get(each.player),
                left=each.withdrew_in is not None,
                round_points=tally.round_points.get(each.player) or [None] * len(points),
            )
            for each in equals
        ]
    still_in = [row.player for row in standings if not row.left and not row.out]
    first = [row.player for row in standings if row.rank == 1 and last.get(row.player, 0) >= 0]
    winners = [player for player in first if player in tally.came] if points else still_in
    return Table(standings, still_in, winners)


def knock_out(
    rounds: int, entrants: Sequence[Contestant], points: Sequence[Mapping[str, float]]
) -> tuple[dict[str, int], dict[str, float]]:
    """The round in which each went out, and how well each did in their last one."""
    withdrew = {each.player: each.withdrew_in for each in entrants if each.withdrew_in}
    still_in = {each.player for each in entrants}
    out: dict[str, int] = {}
    last: dict[str, float] = {}
    for number, won in enumerate(points, start=1):
        gone = {player for player in still_in if withdrew.get(player) == number}
        still_in -= gone
        last |= {player: won.get(player, NO_RESULT) for player in still_in}
        last |= dict.fromkeys(gone, WITHDREW)
        through = places(len(still_in) + len(gone & won.keys()), rounds - number + 1)
        cut = min(sorted((last[player] for player in still_in), reverse=True)[:through], default=0)
        # One whose result was voided, or who left the race, is out even if places are to spare.
        beaten = {player for player in still_in if last[player] < max(cut, 0)}
        still_in -= beaten
        out |= dict.fromkeys(gone | beaten, number)
    for player in still_in & withdrew.keys():
        out[player], last[player] = withdrew[player], WITHDREW
    return out, last

"""How a race moves its players' ratings. docs/ratings.md gives the reasons.

A race is a set of duels, each rated from the ratings before the race by Weng and Lin's
Bradley–Terry update. A test holds it equal to the library openskill's, which is too slow for a
transaction that other races' moves wait for.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from ..races.fair_play import Stake, counts_against
from ..workers.turns import in_turns

NEWCOMER = 1500
NEWCOMER_DOUBT = 250.0
DRIFT = 8.0
"""The doubt that each race adds, so that a rating can follow a player who improves."""
ODDS_SCALE = 400 / math.log(10)
"""As in Elo's system, 400 points are odds of 10 to 1."""
OPPONENTS = 8
PLAYED_TO_BE_KNOWN = 3
TESTS_TO_BE_RANKED = 10
REACH = 400
PROVISIONAL_CEILING = 1800


class Skill(NamedTuple):
    """`played` counts the races in which a card came home, and `tests` the real tests."""

    mu: float = NEWCOMER
    sigma: float = NEWCOMER_DOUBT
    races: int = 0
    played: int = 0
    tests: int = 0

    @property
    def rating(self) -> int:
        return round(self.mu)

    @property
    def is_known(self) -> bool:
        """Anyone can make a guest, so a newcomer's rating says nothing yet."""
        return self.played >= PLAYED_TO_BE_KNOWN

    @property
    def tests_left(self) -> int:
        return max(0, TESTS_TO_BE_RANKED - self.tests)


class Result(NamedTuple):
    """A lower `place` is better, and equal ones are a tie."""

    skill: Skill
    place: tuple[int, int]
    scored: bool
    stake: Stake = "full"


class _Duel(NamedTuple):
    opponent: Skill
    gain: float
    doubt_removed: float
    """As a share of the variance."""


async def rate_race(results: Sequence[Result]) -> list[Skill]:
    """Each one's new skill, in the order given."""
    order = sorted(results, key=_in_order)
    return [_rate(each, _opponents(each, order)) async for each in in_turns(results)]


def _rate(own: Result, opponents: list[Result]) -> Skill:
    duels = [
        _duel(own, other)
        for other in opponents
        if counts_against(other.stake, beaten=own.place < other.place)
    ]
    after = _after(own, duels)
    return after if own.stake == "full" or after.mu < own.skill.mu else own.skill


def _in_order(result: Result) -> tuple[tuple[int, int], Result]:
    return result.place, result


def _opponents(own: Result, order: list[Result]) -> list[Result]:
    """All the others in a small field, and an even spread of them in a large one."""
    at = bisect_left(order, _in_order(own), key=_in_order)
    count = len(order)
    if count <= OPPONENTS + 1:
        return order[:at] + order[at + 1 :]
    # Counted from the middle of a tie, so that equals who tie meet the same opponents.
    first = bisect_left(order, own.place, key=lambda each: each.place)
    middle = (first + bisect_right(order, own.place, key=lambda each: each.place) - 1) // 2
    steps = [step * count // (OPPONENTS + 1) for step in range(1, OPPONENTS // 2 + 1)]
    among_others = [(middle + by) % (count - 1) for step in steps for by in (step - 1, -step)]
    return [order[index + (index >= at)] for index in among_others]


def _duel(own: Result, other: Result) -> _Duel:
    variance = _doubt(own.skill) ** 2
    spread = math.sqrt(variance + _doubt(other.skill) ** 2 + ODDS_SCALE**2)
    chance = 1 / (1 + math.exp((other.skill.mu - own.skill.mu) / spread))
    outcome = 0.5 if own.place == other.place else float(own.place < other.place)
    gain = variance / spread * (outcome - chance)
    return _Duel(other.skill, gain, variance / spread**2 * chance * (1 - chance))


def _doubt(skill: Skill) -> float:
    return min(math.hypot(skill.sigma, DRIFT), NEWCOMER_DOUBT)


def _after(result: Result, duels: list[_Duel]) -> Skill:
    own = result.skill
    if not duels:
        return own
    # A player's duels all rest on one game of theirs, so four are worth two.
    weight = 1 / math.sqrt(len(duels))
    gain = sum(
        min(weight * duel.gain, max(0, _ceiling(own, duel.opponent) - own.mu) / len(duels))
        for duel in duels
    )
    known = [duel for duel in duels if duel.opponent.is_known]
    doubt_left = math.prod(1 - weight * duel.doubt_removed for duel in known)
    is_test = any(duel.opponent.mu >= min(own.mu - REACH, NEWCOMER) for duel in known)
    return Skill(
        mu=own.mu + gain,
        sigma=_doubt(own) * math.sqrt(doubt_left),
        races=own.races + 1,
        played=own.played + result.scored,
        tests=own.tests + is_test,
    )


def _ceiling(own: Skill, opponent: Skill) -> float:
    """How high any number of wins over this opponent can lift a rating."""
    if opponent.is_known:
        return opponent.mu + REACH
    return min(PROVISIONAL_CEILING if own.tests_left else NEWCOMER, opponent.mu + REACH)

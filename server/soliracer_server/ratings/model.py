"""How a race moves its players' ratings. docs/ratings.md gives the reasons.

A race is a set of duels, each rated by openskill from the ratings before the race.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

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

_MODEL = BradleyTerryFull(beta=ODDS_SCALE / math.sqrt(2), tau=0.0, gamma=lambda *_: 1.0)
# Filled in for each duel, since making a rating costs more than the duel does.
_DUELLISTS = _MODEL.rating(), _MODEL.rating()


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


class _Duel(NamedTuple):
    opponent: Skill
    gain: float
    doubt_removed: float
    """As a share of the variance."""


async def rate_race(results: Sequence[Result]) -> list[Skill]:
    """Each one's new skill, in the order given."""
    order = sorted(range(len(results)), key=lambda index: results[index].place)
    duels: list[list[_Duel]] = [[] for _ in results]
    async for first, second in in_turns(_pairs(len(results))):
        one, other = order[first], order[second]
        ones, others = _duel(results[one], results[other])
        duels[one].append(ones)
        duels[other].append(others)
    return [_after(*each) async for each in in_turns(zip(results, duels, strict=True))]


def _pairs(count: int) -> list[tuple[int, int]]:
    """Of places: all of them in a small field, and an even spread over a large one."""
    if count <= OPPONENTS + 1:
        return [(first, second) for second in range(count) for first in range(second)]
    steps = [step * count // (OPPONENTS + 1) for step in range(1, OPPONENTS // 2 + 1)]
    return [(first, (first + step) % count) for first in range(count) for step in steps]


def _duel(one: Result, other: Result) -> tuple[_Duel, _Duel]:
    for rating, result in zip(_DUELLISTS, (one, other), strict=True):
        rating.mu, rating.sigma = float(result.skill.mu), _doubt(result.skill)
    ranks = [float(one.place > other.place), float(other.place > one.place)]
    # `rate` is this and a deep copy, which takes six times as long. On SQLite, moves wait for it.
    [ones], [others] = _MODEL._compute([[each] for each in _DUELLISTS], ranks=ranks)
    return (
        _outcome(one.skill, other.skill, ones.mu, ones.sigma),
        _outcome(other.skill, one.skill, others.mu, others.sigma),
    )


def _outcome(own: Skill, opponent: Skill, mu: float, sigma: float) -> _Duel:
    return _Duel(opponent, mu - own.mu, 1 - (sigma / _doubt(own)) ** 2)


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

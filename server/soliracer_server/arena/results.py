"""From outcomes to the figures that compare bots."""

from collections.abc import Mapping, Sequence
from heapq import nlargest
from itertools import combinations
from math import sqrt
from statistics import NormalDist, fmean, stdev

import msgspec

from soliracer_engine import Options, Rules

from .referee import Outcome

Interval = tuple[float, float]

WIDEST_GAPS = 3

# The 97.5% points of Student's t for 1 to 4 degrees of freedom, where the series is too rough.
_SMALL_T = (12.7062, 4.3027, 3.1824, 2.7764)


class Forfeit(msgspec.Struct):
    seed: str
    error: str


class BotResult(msgspec.Struct):
    """One bot over all deals. `scores` follows the order of the report's `seeds`."""

    name: str
    mean_score: float
    interval: Interval | None
    wins: int
    win_rate: float
    moves: int
    ms_per_move: float
    cpu_ms_per_move: float
    forfeits: list[Forfeit]
    scores: list[int]


class Gap(msgspec.Struct):
    """A deal, by its number from 1, and by how many cards one bot trailed another on it."""

    deal: int
    seed: str
    cards: int


class Difference(msgspec.Struct):
    """The score of `bot` less that of `versus`, deal by deal."""

    bot: str
    versus: str
    mean: float
    interval: Interval | None
    better: int
    worse: int
    furthest_behind: list[Gap]
    furthest_ahead: list[Gap]


class Report(msgspec.Struct):
    game: str
    options: Options
    deals: int
    bots: list[BotResult]
    differences: list[Difference]
    seeds: Sequence[str]


def summarise(
    rules: Rules, seeds: Sequence[str], outcomes: Mapping[str, Sequence[Outcome]]
) -> Report:
    """The report on each named bot's outcomes, which follow the order of `seeds`."""
    bots = [_result(name, seeds, played) for name, played in outcomes.items()]
    differences = [_difference(later, earlier, seeds) for earlier, later in combinations(bots, 2)]
    return Report(rules.game, rules.options, len(seeds), bots, differences, seeds)


def interval(values: Sequence[int]) -> Interval | None:
    """Student's 95% interval for the mean. One value is too few to have one."""
    if len(values) < 2:
        return None
    mean, margin = fmean(values), _t_point(len(values) - 1) * stdev(values) / sqrt(len(values))
    return round(mean - margin, 3), round(mean + margin, 3)


def _t_point(freedom: int) -> float:
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    # The Cornish-Fisher series around the normal distribution's point.
    z = NormalDist().inv_cdf(0.975)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def _result(name: str, seeds: Sequence[str], outcomes: Sequence[Outcome]) -> BotResult:
    scores = [outcome.score for outcome in outcomes]
    wins = sum(outcome.won for outcome in outcomes)
    moves = sum(outcome.moves for outcome in outcomes)
    ms_each = 1000 / moves if moves else 0
    return BotResult(
        name=name,
        mean_score=fmean(scores),
        interval=interval(scores),
        wins=wins,
        win_rate=wins / len(outcomes),
        moves=moves,
        ms_per_move=round(ms_each * sum(outcome.thinking_s for outcome in outcomes), 4),
        cpu_ms_per_move=round(ms_each * sum(outcome.cpu_s for outcome in outcomes), 4),
        forfeits=[
            Forfeit(seed, outcome.forfeit)
            for seed, outcome in zip(seeds, outcomes, strict=True)
            if outcome.forfeit
        ],
        scores=scores,
    )


def _difference(bot: BotResult, versus: BotResult, seeds: Sequence[str]) -> Difference:
    gaps = [own - other for own, other in zip(bot.scores, versus.scores, strict=True)]
    return Difference(
        bot=bot.name,
        versus=versus.name,
        mean=fmean(gaps),
        interval=interval(gaps),
        better=sum(gap > 0 for gap in gaps),
        worse=sum(gap < 0 for gap in gaps),
        furthest_behind=_widest([-gap for gap in gaps], seeds),
        furthest_ahead=_widest(gaps, seeds),
    )


def _widest(leads: Sequence[int], seeds: Sequence[str]) -> list[Gap]:
    indices = nlargest(WIDEST_GAPS, range(len(leads)), key=leads.__getitem__)
    return [Gap(index + 1, seeds[index], leads[index]) for index in indices if leads[index] > 0]

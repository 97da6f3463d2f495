"""The arena's statistics."""

import pytest

from soliracer_engine import GAMES
from soliracer_server.arena.referee import Outcome
from soliracer_server.arena.results import Gap, interval, summarise


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (4, 3.182), (6, 2.571), (200, 1.972)])
def test_an_interval_is_students(count, t):
    low, high = interval([0, 20] * (count // 2))
    assert low + high == pytest.approx(20)
    assert (high - 10) / (10 / (count - 1) ** 0.5) == pytest.approx(t, abs=0.002)


def test_one_deal_has_no_interval():
    assert interval([5]) is None


def test_the_widest_gaps_are_named_for_each_side():
    scores = {"old": [9, 9, 9, 9, 9, 9], "new": [8, 2, 9, 20, 5, 8]}
    outcomes = {name: [Outcome(score) for score in each] for name, each in scores.items()}
    [pair] = summarise(GAMES["klondike"], "abcdef", outcomes).differences
    assert pair.furthest_behind == [Gap(2, "b", 7), Gap(5, "e", 4), Gap(1, "a", 1)]
    assert pair.furthest_ahead == [Gap(4, "d", 11)]

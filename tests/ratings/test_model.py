import math
import random

import pytest
from openskill.models import BradleyTerryFull

from soliracer_engine import GAMES
from soliracer_server.house_bots.playing import STYLES
from soliracer_server.ratings import model
from soliracer_server.ratings.house import CLOCK_S, RATINGS, house_skill, nearest_levels
from soliracer_server.ratings.model import Result, Skill, rate_race

GAME = "forty-thieves-3"


async def after_wins(skill, opponents, races):
    for _ in range(races):
        losers = [Result(each, (0, 0), scored=False) for each in opponents]
        skill, *_ = await rate_race([Result(skill, (-9, 0), scored=True), *losers])
    return skill


async def test_fresh_guests_lift_nobody_onto_the_ladder_or_up_it():
    farmer = await after_wins(Skill(), [Skill()] * 20, races=50)
    assert (farmer.rating, farmer.tests, farmer.sigma) == (1800, 0, Skill().sigma)
    ranked = Skill(1550, 60, 30, 30, 10)
    assert (await after_wins(ranked, [Skill()], races=50)).rating == 1550


async def test_guests_who_only_resign_stay_unknown():
    guests = [Skill()] * 5
    for _ in range(20):
        guests = await rate_race([Result(each, (0, 0), scored=False) for each in guests])
    assert not any(each.is_known or each.tests for each in guests)


async def test_easy_house_bots_and_short_clocks_are_no_way_up():
    easy = house_skill(GAME, "easy", CLOCK_S)
    assert (await after_wins(Skill(), [easy] * 5, 100)).rating <= max(1500, easy.rating + 400)
    cut_short = house_skill(GAME, "master", time_limit_s=5)
    assert (await after_wins(Skill(), [cut_short], 100)).tests == 0
    planning_slowly = house_skill("triple-left", "master", time_limit_s=1800)
    assert (await after_wins(Skill(), [planning_slowly], 100)).rating == 1800


async def test_whoever_beats_the_best_house_bots_is_ranked_above_them():
    best = [house_skill(GAME, level, CLOCK_S) for level in ("hard", "master")]
    champion = await after_wins(Skill(), best, races=10)
    assert champion.tests_left == 0
    assert champion.rating > best[1].rating


async def test_a_large_field_moves_in_the_order_of_its_ranks():
    known = Skill(1500, 80, 20, 20, 10)
    rated = await rate_race([Result(known, (place, 0), scored=True) for place in range(100)])
    changes = [each.rating - 1500 for each in rated]
    assert changes == sorted(changes, reverse=True)
    assert 20 < changes[0] == -changes[-1] < 60


@pytest.mark.parametrize("count", [3, 9, 10, 11, 18, 50])
async def test_equals_who_tie_change_equally_in_a_field_of_any_size(count):
    rng = random.Random(count)
    for _ in range(30):
        results = [
            Result(Skill(rng.choice([1400, 1650]), 80, 20, 20, 10), (rng.randrange(6), 0), True)
            for _ in range(count)
        ]
        rated = await rate_race(results)
        assert len(set(zip(results, rated, strict=True))) == len(set(results))


async def test_a_machine_gains_nothing_and_costs_nothing_but_its_own_loss_counts():
    known = Skill(1500, 80, 20, 20, 10)
    hand = Result(known, (-5, 0), scored=True)
    ahead, behind = (Result(known, (place, 0), True, "loss_only") for place in (-9, -1))
    assert await rate_race([hand, ahead]) == [known, known]
    assert [each.rating for each in await rate_race([hand, behind])] == [1516, 1484]


async def test_a_tie_draws_two_ratings_together():
    low, high = (Result(Skill(mu, 80, 20, 20, 10), (-9, 0), scored=True) for mu in (1400, 1700))
    assert [each.rating for each in await rate_race([low, high])] == [1410, 1690]


@pytest.mark.parametrize("places", [(0, 1), (1, 0), (0, 0)])
async def test_a_duel_is_what_the_librarys_own_rate_gives(places):
    skills = Skill(1500, 80, 20, 20, 10), Skill(1620, 130, 20, 20, 10)
    library = BradleyTerryFull(beta=model.ODDS_SCALE / math.sqrt(2), tau=0.0, gamma=lambda *_: 1.0)
    teams = [[library.rating(it.mu, math.hypot(it.sigma, model.DRIFT))] for it in skills]
    expected = library.rate(teams, ranks=[float(place) for place in places])
    results = [Result(it, (place, 0), True) for it, place in zip(skills, places, strict=True)]
    for skill, [rating] in zip(await rate_race(results), expected, strict=True):
        assert (skill.mu, skill.sigma) == pytest.approx((rating.mu, rating.sigma))


def test_a_harder_house_bot_has_a_higher_rating():
    for levels in RATINGS.values():
        assert sorted(STYLES, key=levels.get) == ["easy", "medium", "hard", "master"]


def test_every_house_bot_has_a_rating_in_every_game():
    assert set(RATINGS) == set(GAMES)
    assert all(set(levels) == set(STYLES) for levels in RATINGS.values())


def test_a_game_whose_house_bots_were_never_measured_has_them_as_unknown_opponents(monkeypatch):
    monkeypatch.delitem(RATINGS, "golf")
    assert nearest_levels("golf", 1500)[:2] == ["medium", "hard"]
    assert not house_skill("golf", "master", CLOCK_S).is_known

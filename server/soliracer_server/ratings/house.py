"""The fixed ratings of house bots, which make the scale the same on every site."""

from soliracer_client.protocol.common import HouseLevel
from soliracer_engine import GAMES
from soliracer_engine.bots.haste import is_short_of_time

from ..house_bots.playing import STYLES
from .model import PLAYED_TO_BE_KNOWN, Skill

CLOCK_S = 300
"""They were measured on this clock, at their own pace."""

# From tools/house_ratings.py.
RATINGS: dict[str, dict[HouseLevel, int]] = {
    "forty-thieves-3": {"easy": 920, "medium": 1500, "hard": 1960, "master": 2450},
    "triple-left": {"easy": 1020, "medium": 1500, "hard": 1770, "master": 2250},
    "triple-left-classic": {"easy": 920, "medium": 1500, "hard": 2030, "master": 2610},
    "forty-thieves": {"easy": 900, "medium": 1500, "hard": 1790, "master": 2090},
    "klondike": {"easy": 1280, "medium": 1500, "hard": 1570, "master": 1710},
    "freecell": {"easy": 1200, "medium": 1500, "hard": 1850, "master": 2320},
    "yukon": {"easy": 1340, "medium": 1500, "hard": 1610, "master": 1940},
    "spider-1": {"easy": 1070, "medium": 1500, "hard": 1590, "master": 1860},
    "spider-2": {"easy": 1390, "medium": 1500, "hard": 1560, "master": 1730},
    "spider-4": {"easy": 1480, "medium": 1500, "hard": 1500, "master": 1520},
    "golf": {"easy": 980, "medium": 1500, "hard": 1640, "master": 1750},
    "tripeaks": {"easy": 960, "medium": 1500, "hard": 1600, "master": 1750},
    "pyramid": {"easy": 1040, "medium": 1500, "hard": 1830, "master": 2190},
}
UNMEASURED: dict[HouseLevel, int] = {"easy": 1100, "medium": 1500, "hard": 1700, "master": 2000}
"""For a game that was declared since. Its bots count as unknown."""


def house_skill(game: str, level: HouseLevel, time_limit_s: int) -> Skill:
    """A bot counts as unknown if the clock cuts it short, or has it play in another style."""
    hurried, when_measured = (
        is_short_of_time(GAMES[game], STYLES[level].most_moves(clock))
        for clock in (time_limit_s, CLOCK_S)
    )
    is_known = game in RATINGS and time_limit_s >= CLOCK_S and hurried == when_measured
    rating = RATINGS.get(game, UNMEASURED)[level]
    return Skill(mu=rating, sigma=0.0, played=PLAYED_TO_BE_KNOWN if is_known else 0)


def nearest_levels(game: str, rating: float) -> list[HouseLevel]:
    ratings = RATINGS.get(game, UNMEASURED)
    return sorted(ratings, key=lambda level: abs(ratings[level] - rating))

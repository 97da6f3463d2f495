"""Measure the house bots, and fit their fixed ratings. docs/strength.md has the method.

python tools/house_ratings.py [--deals N] [--clock SECONDS] [GAME ...]
"""

import argparse
import math
import random
from itertools import pairwise, permutations
from statistics import fmean
from typing import NamedTuple

from soliracer_client.protocol.common import HouseLevel
from soliracer_engine import GAMES, deal
from soliracer_engine.bots import BOTS
from soliracer_engine.bots.turn import turn_at
from soliracer_server.house_bots.playing import STYLES
from soliracer_server.ratings.house import CLOCK_S
from soliracer_server.ratings.model import NEWCOMER, ODDS_SCALE

ANCHOR: HouseLevel = "medium"
FITTING_ROUNDS = 5000


class Place(NamedTuple):
    """Higher is ranked first."""

    score: int
    earliness_ms: int


def place(level: HouseLevel, game: str, seed: str, clock_s: int) -> Place:
    """How a bot would be ranked, had it kept its pace until the clock ran out."""
    random.seed(seed)
    style, position = STYLES[level], deal(game, seed)
    bot, reached_at = BOTS[style.bot](style.most_moves(clock_s)), {0: 0}
    for seq in range(style.most_moves(clock_s)):
        if position.status != "playing" or not (move := bot(turn_at(position, seq))):
            break
        position = position.play(move)
        reached_at.setdefault(position.view.score, seq + 1)
    return Place(position.view.score, -reached_at[position.view.score] * style.move_ms)


def points(deals: list[dict[HouseLevel, Place]], one: HouseLevel, other: HouseLevel) -> float:
    return sum((d[one] > d[other]) + (d[one] == d[other]) / 2 for d in deals)


def fit(deals: list[dict[HouseLevel, Place]]) -> dict[HouseLevel, int]:
    """Bradley-Terry by maximum likelihood. One added tie for each pair keeps a sweep finite."""
    won = dict.fromkeys(STYLES, 0.0)
    for one, other in permutations(STYLES, 2):
        won[one] += 0.5 + points(deals, one, other)
    odds = dict.fromkeys(STYLES, 1.0)
    for _ in range(FITTING_ROUNDS):
        for one in odds:
            others = [odds[other] for other in odds if other != one]
            odds[one] = won[one] / sum((len(deals) + 1) / (odds[one] + each) for each in others)
    return {
        level: NEWCOMER + round(round(ODDS_SCALE * math.log(odds[level] / odds[ANCHOR])), -1)
        for level in odds
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the house bots and their ratings.")
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(GAMES))
    parser.add_argument("--deals", type=int, default=40)
    parser.add_argument("--clock", type=int, default=CLOCK_S, metavar="SECONDS")
    args = parser.parse_args()
    print("| Game | Mean scores | Beats the level below | Ratings |")
    for game in args.games:
        seeds = [f"house-ratings-{number}" for number in range(args.deals)]
        deals = [{lv: place(lv, game, seed, args.clock) for lv in STYLES} for seed in seeds]
        columns = (
            [f"{fmean(d[level].score for d in deals):.1f}" for level in STYLES],
            [f"{points(deals, high, low) / len(deals):.0%}" for low, high in pairwise(STYLES)],
            map(str, fit(deals).values()),
        )
        print(f"| `{game}` |", *(f"{', '.join(column)} |" for column in columns), flush=True)


if __name__ == "__main__":
    main()

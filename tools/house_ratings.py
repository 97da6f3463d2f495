"""Measure the house bots' fixed ratings. docs/ratings.md has the method.

python tools/house_ratings.py [--deals N] [GAME ...]
"""

import argparse
import math
from itertools import permutations

from soliracer_client import BOTS, Board
from soliracer_client.protocol.common import HouseLevel
from soliracer_client.strategy import Seat
from soliracer_engine import GAMES, deal
from soliracer_server.arena.referee import Assignment, Outcome, play_out
from soliracer_server.house_bots.playing import STYLES, style_of
from soliracer_server.ratings.house import CLOCK_S
from soliracer_server.ratings.model import NEWCOMER, ODDS_SCALE

ANCHOR: HouseLevel = "medium"
FITTING_ROUNDS = 5000

Place = tuple[int, int]


def place(level: HouseLevel, game: str, seed: str) -> Place:
    """How a bot would be ranked, had it kept its pace until the clock ran out."""
    style = style_of(level, GAMES[game], CLOCK_S)
    bot, reached_at = BOTS[style.bot](), dict[int, int]()

    def paced(board: Board) -> str | None:
        reached_at.setdefault(board.view.score, board.seq)
        return bot(board) if board.seq < CLOCK_S * 1000 // style.move_ms else None

    outcome, terms = Outcome(), Assignment(style.bot, game, GAMES[game].options, CLOCK_S, seed)
    score = play_out(Seat(paced), deal(game, seed), terms, outcome, lambda: None).view.score
    return -score, reached_at.get(score, outcome.moves) * style.move_ms


def fit(deals: list[dict[HouseLevel, Place]]) -> dict[HouseLevel, int]:
    """Bradley-Terry by maximum likelihood. One added tie for each pair keeps a sweep finite."""
    points = dict.fromkeys(STYLES, 0.0)
    for one, other in permutations(STYLES, 2):
        points[one] += 0.5 + sum((d[one] < d[other]) + (d[one] == d[other]) / 2 for d in deals)
    odds = dict.fromkeys(STYLES, 1.0)
    for _ in range(FITTING_ROUNDS):
        for one in odds:
            others = [odds[other] for other in odds if other != one]
            odds[one] = points[one] / sum((len(deals) + 1) / (odds[one] + each) for each in others)
    return {
        level: NEWCOMER + round(round(ODDS_SCALE * math.log(odds[level] / odds[ANCHOR])), -1)
        for level in odds
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the house bots' ratings.")
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(GAMES))
    parser.add_argument("--deals", type=int, default=40)
    args = parser.parse_args()
    for game in args.games:
        seeds = [f"house-ratings-{number}" for number in range(args.deals)]
        deals = [{level: place(level, game, seed) for level in STYLES} for seed in seeds]
        print(f"{game!r}: {fit(deals)},", flush=True)


if __name__ == "__main__":
    main()

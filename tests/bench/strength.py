"""The mean score of `master` on a few deals of every game, and the CPU time of its slowest move."""

import time
from statistics import fmean

from soliracer_engine import GAMES, deal
from soliracer_engine.bots import BOTS
from soliracer_engine.bots.turn import turn_at

DEALS = 10
# A hint is one of its moves.
SLOWEST_MS = 1000


async def run(bench):
    for game in GAMES:
        seeds = [f"strength-{number}" for number in range(bench.size(DEALS, 1))]
        greedy = fmean(play("greedy", game, seed)[0] for seed in seeds)
        scores, slowest_s = zip(*(play("master", game, seed) for seed in seeds), strict=True)
        bench.report(f"{game}: master, to beat greedy", fmean(scores), "cards", at_least=greedy)
        bench.report("  its slowest move", max(slowest_s) * 1000, "ms", at_most=SLOWEST_MS)


def play(name, game, seed):
    position, bot, seq, slowest_s = deal(game, seed), BOTS[name](), 0, 0.0
    while position.status == "playing":
        started_s = time.process_time()
        move = bot(turn_at(position, seq))
        slowest_s = max(slowest_s, time.process_time() - started_s)
        if move is None:
            break
        position, seq = position.play(move), seq + 1
    return position.view.score, slowest_s

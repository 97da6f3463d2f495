"""CPU time of the training environment's step with its mask, under random legal actions."""

import random
import time

import gymnasium

from soliracer_engine import GAMES

TARGET_US = 50
ROUNDS = 25


async def run(bench):
    for game in GAMES:
        env = gymnasium.make("soliracer_client.gym:Soliracer-v0", game=game)
        steps = bench.size(2000, 20)
        # The best round, since other work on the machine only ever slows one.
        step_us = min(cpu_s(env, steps) for _ in range(ROUNDS)) / steps * 1e6
        bench.report(f"a step of {game}", step_us, "µs", at_most=TARGET_US)


def cpu_s(env, steps):
    """Choosing the actions and dealing new games are counted too."""
    rng, started_s = random.Random(0), time.process_time()
    _, info = env.reset(seed=0)
    for _ in range(steps):
        *_, terminated, truncated, info = env.step(rng.choice(info["action_mask"].nonzero()[0]))
        if terminated or truncated:
            _, info = env.reset()
    return time.process_time() - started_s

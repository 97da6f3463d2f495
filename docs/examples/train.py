"""Learns Forty Thieves (3 deck) by policy gradient: python train.py [GAMES_TO_TRAIN_ON]"""

import sys

import gymnasium
import numpy as np

env = gymnasium.make("soliracer_client.gym:Soliracer-v0", max_episode_steps=400)
moves = env.unwrapped.moves
rng = np.random.default_rng(0)
FEATURES = ("scores", "from the waste", "draws", "fills a space", "makes a space", "leaves a run")


def features(piles, move):
    """What kind of move this is, as a number for each of FEATURES."""
    source, _, target = move.partition("-")
    top, below = piles.get(source, (-1, -1))
    into_space = piles.get(target) == [0, 0]
    return [target == "f", source == "w", move == "d", into_space, below == 0, below == top + 1]


def play(weights, **deal):
    """The score of one game, and how the weights would make each of its choices likelier."""
    (seen, info), over = env.reset(**deal), False
    slope = np.zeros(len(FEATURES))
    while not over:
        piles = {f"t{n}": tops for n, tops in enumerate(seen["tableau"][:, :2].tolist(), start=1)}
        actions = np.flatnonzero(info["action_mask"])
        rows = np.array([features(piles, moves[each]) for each in actions], float)
        odds = np.exp(rows @ weights)
        odds /= odds.sum()
        pick = rng.choice(len(actions), p=odds)
        slope += rows[pick] - odds @ rows
        seen, _, terminated, truncated, info = env.step(actions[pick])
        over = terminated or truncated
    return info["score"], slope


def train(games):
    weights = np.zeros(len(FEATURES))
    for deal in range(games // 4):
        # Games of one deal are compared with each other, which takes out the luck of the cards.
        scores, slopes = zip(*(play(weights, seed=deal) for _ in range(4)), strict=True)
        step = (np.array(scores) - np.mean(scores)) @ np.array(slopes)
        weights += 0.3 * step / (np.linalg.norm(step) + 1e-9)
    return weights


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 200
    weights = train(games)
    print(dict(zip(FEATURES, weights.round(1).tolist(), strict=True)))
    # These are the arena's deals, which the training has not seen. A short trial takes few.
    deals = 200 if games >= 200 else 10
    seeds = [f"forty-thieves-3-{number:03}" for number in range(1, deals + 1)]
    for name, each in (("untrained", 0 * weights), ("trained", weights)):
        scores = [play(each, options={"seed": seed})[0] for seed in seeds]
        print(f"{name}: {np.mean(scores):.1f} cards on {len(seeds)} deals")

"""A game that follows a known win for a while, and then throws it away."""

from soliracer_engine import deal
from soliracer_server.reviews import limits, queue
from soliracer_server.reviews.shared_worker import Adviser, Checker
from tests.support.club import KLONDIKE
from tests.support.racing import started_race

DEAL = {"game": "klondike", "seed": KLONDIKE["seed"]}
GOOD_MOVES = 20
LOST_GAME = [*KLONDIKE["moves"][:GOOD_MOVES], *"rdddd", "w-f", *"ddddrddddd"]
"""From its end, so few positions can be reached that all were tried, and none wins."""


def hurry_reviews(monkeypatch):
    monkeypatch.setattr(limits, "REVIEW_S", 0.3)
    monkeypatch.setattr(limits, "REVIEW_HINTS_S", 0.1)
    monkeypatch.setattr(queue, "NICENESS", 0)
    for worker in (Adviser, Checker):
        monkeypatch.setattr(worker, "niceness", 0)


def position_after(moves, options=None):
    position = deal("klondike", KLONDIKE["seed"], options)
    for move in moves:
        position = position.play(move)
    return position


async def given_up(wire, moves):
    code = await started_race(wire, **DEAL, options=None)
    await wire.play(code, moves)
    await wire.ok("resign", race=code)
    return code

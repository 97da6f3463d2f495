"""A game that follows a known win for a while, and then throws it away."""

from soliracer_engine import deal
from soliracer_server.reviews import limits, queue
from tests.support.club import KLONDIKE


def hurry_reviews(monkeypatch):
    monkeypatch.setattr(limits, "REVIEW_S", 0.3)
    monkeypatch.setattr(queue, "NICENESS", 0)


def position_after(moves, options=None):
    position = deal("klondike", KLONDIKE["seed"], options)
    for move in moves:
        position = position.play(move)
    return position


def lost_game(good_moves=12):
    """After those it takes any move but to a foundation, so the deal's stored line is no help."""
    moves = KLONDIKE["moves"][:good_moves]
    position = position_after(moves)
    for turn in range(40):
        legal = [move for move in position.legal_moves() if not move.endswith("-f")]
        moves.append(legal[-(turn % 3 > 0)])
        position = position.play(moves[-1])
    return moves

"""Real games of both mission games, played beforehand by the greedy bot."""

from functools import cache
from typing import NamedTuple

from soliracer_engine import deal
from soliracer_engine.bots import BOTS
from tests.support.boards import board_of

MISSION_GAMES = ("forty-thieves-3", "triple-left")


class Game(NamedTuple):
    game: str
    seed: str
    moves: list[str]
    scores: list[int]
    """After each move."""
    status: str
    """After the last move. The bot resigns a game that is still `playing`."""


@cache
def played(number):
    """The mission games take turns, and each number has a deal of its own."""
    game, seed = MISSION_GAMES[number % 2], f"bench-{number}"
    position, bot, moves, scores = deal(game, seed), BOTS["greedy"](), [], []
    while position.status == "playing":
        if (move := bot(board_of(position, len(moves)))) is None:
            break
        position = position.play(move)
        moves.append(move)
        scores.append(position.view.score)
    return Game(game, seed, moves, scores, position.status)

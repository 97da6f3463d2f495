import random
from statistics import fmean

import pytest

from soliracer_engine import GAMES, deal
from soliracer_engine.bots import BOTS
from soliracer_seeds import unfiltered
from soliracer_server.core.limits import MOVES_PER_ATTEMPT
from tests.support.boards import board_of


def play(name, game, seed, options=None, *, new_bot_every=MOVES_PER_ATTEMPT):
    """The last position and the moves. The engine raises at any illegal one."""
    random.seed(seed)
    position, moves = deal(game, seed, options), []
    while position.status == "playing":
        if len(moves) % new_bot_every == 0:
            bot = BOTS[name]()
        if (move := bot(board_of(position, len(moves)))) is None:
            break
        position = position.play(move)
        moves.append(move)
        assert len(moves) < MOVES_PER_ATTEMPT
    return position, moves


def mean_score(name, game, seeds):
    return fmean(play(name, game, seed)[0].view.score for seed in seeds)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", BOTS)
def test_every_bot_plays_every_game_legally_to_an_end(name, game):
    assert play(name, game, "any game")[0].view.score > 0


@pytest.mark.parametrize("game", ["klondike", "forty-thieves"])
@pytest.mark.parametrize(
    "options", [{"draw": 3, "redeals": None}, {"draw": 1, "redeals": 2, "undo": False}]
)
@pytest.mark.parametrize("name", BOTS)
def test_every_bot_uses_the_redeals_of_house_rules_and_still_ends(name, game, options):
    assert "r" in play(name, game, "house", options)[1]


@pytest.mark.parametrize(("game", "least"), [("forty-thieves-3", 60), ("triple-left", 125)])
def test_greedy_keeps_its_average_on_the_book(game, least):
    assert mean_score("greedy", game, unfiltered(game)) >= least


@pytest.mark.parametrize(("game", "least"), [("forty-thieves-3", 85), ("triple-left", 140)])
def test_the_expert_is_well_ahead_of_greedy_on_a_sample(game, least):
    seeds = [f"tune-{number}" for number in range(8)]
    expert = mean_score("expert", game, seeds)
    assert expert >= least
    assert expert >= mean_score("greedy", game, seeds) + 10


@pytest.mark.parametrize("name", ["greedy", "expert"])
def test_the_same_deal_is_played_the_same_way(name):
    assert play(name, "klondike", "twice")[1] == play(name, "klondike", "twice")[1]


def test_two_random_bots_differ_on_the_same_boards():
    board = board_of(deal("triple-left", "same"))
    one, other = BOTS["random"](), BOTS["random"]()
    random.seed(1)
    assert [one(board) for _ in range(20)] != [other(board) for _ in range(20)]


@pytest.mark.parametrize("game", ["klondike", "forty-thieves"])
@pytest.mark.parametrize("name", ["greedy", "expert"])
def test_a_new_instance_carries_on_in_mid_game(name, game):
    position, moves = play(name, game, "restart", new_bot_every=40)
    assert len(moves) > 40
    assert not any(move.endswith("-f") for move in position.legal_moves())


@pytest.mark.parametrize("game", ["klondike", "forty-thieves"])
@pytest.mark.parametrize("name", BOTS)
def test_a_bot_copes_when_another_move_is_played_than_its_own(name, game):
    rng, bot, position = random.Random(0), BOTS[name](), deal(game, "ignored")
    for seq in range(120):
        board = board_of(position, seq)
        move = bot(board)
        assert move is None or move in board.legal
        if board.legal:
            position = position.play(move if move and seq % 3 else rng.choice(board.legal))


@pytest.mark.parametrize("name", ["greedy", "expert"])
def test_a_board_shown_twice_does_not_make_a_bot_resign(name):
    _, moves = play(name, "klondike", "twice")
    bot, position = BOTS[name](), deal("klondike", "twice")
    assert "r" in moves
    for seq, move in enumerate(moves):
        bot(board_of(position, seq))
        assert bot(board_of(position, seq)) is not None
        position = position.play(move)

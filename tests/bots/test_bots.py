import random
from statistics import fmean

import pytest
from msgspec.structs import replace

from soliracer_engine import GAMES, deal
from soliracer_engine.bots import BOTS
from soliracer_engine.bots.turn import turn_at
from soliracer_seeds import unfiltered
from soliracer_server.core.limits import MOVES_PER_ATTEMPT
from tests.support.vectors import random_rules


def play(name, game, seed, options=None, *, new_bot_every=MOVES_PER_ATTEMPT, most_moves=None):
    """The last position and the moves. The engine raises at any illegal one."""
    random.seed(seed)
    position, moves = deal(game, seed, options), []
    while position.status == "playing" and len(moves) != most_moves:
        if len(moves) % new_bot_every == 0:
            bot = BOTS[name](most_moves)
        if (move := bot(turn_at(position, len(moves)))) is None:
            break
        position = position.play(move)
        moves.append(move)
        assert len(moves) < MOVES_PER_ATTEMPT
    return position, moves


def mean_score(name, game, seeds):
    return fmean(play(name, game, seed)[0].view.score for seed in seeds)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", BOTS)
def test_every_bot_plays_every_game_legally_to_an_end(name, game):
    position, moves = play(name, game, "any game")
    assert len(moves) > 3
    assert position.view.score > 0 or name == "random" or game.startswith("spider")


@pytest.mark.slow
@pytest.mark.parametrize("name", BOTS)
def test_every_bot_plays_a_clubs_own_rules_legally(name):
    rng, played = random.Random(name), 0
    for number in range(4 if name == "master" else 15):
        rules = random_rules(rng)
        played += len(play(name, rules.game, f"club-{number}", rules.options, most_moves=40)[1])
    assert played > 60


def test_master_solves_freecell_where_nothing_is_hidden():
    assert play("master", "freecell", "617")[0].status == "won"


def test_on_a_short_clock_master_scores_where_at_leisure_it_would_still_be_looking():
    position, bot = deal("triple-left", "clock"), BOTS["master"]()
    for seq in range(40):
        position = position.play(bot(turn_at(position, seq)))
    hurried, moves = play("master", "triple-left", "clock", most_moves=40)
    assert hurried.view.score > position.view.score
    assert moves != play("greedy", "triple-left", "clock", most_moves=40)[1]


def test_a_bot_that_missed_the_last_play_before_a_redeal_does_not_trust_its_memory():
    position, bot = deal("klondike", "missed", {"draw": 1}), BOTS["expert"]()
    while position.view.stock:
        position = position.play("d")
    longer = replace(position.view, waste=(*position.view.waste, "AS"))
    bot._remember_waste(longer)
    after = position.play("r")
    bot(turn_at(after, 30))
    assert set(bot._position(turn_at(after, 30), after.view).stock) == {"??"}


@pytest.mark.slow
@pytest.mark.parametrize("game", ["klondike", "forty-thieves"])
@pytest.mark.parametrize(
    "options", [{"draw": 3, "redeals": None}, {"draw": 1, "redeals": 2, "undo": False}]
)
@pytest.mark.parametrize("name", BOTS)
def test_every_bot_uses_the_redeals_of_house_rules_and_still_ends(name, game, options):
    assert "r" in play(name, game, "house", options)[1]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "least"), [("forty-thieves-3", 60), ("triple-left", 125)])
def test_greedy_keeps_its_average_on_the_book(game, least):
    assert mean_score("greedy", game, unfiltered(game)) >= least


@pytest.mark.slow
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
    board = turn_at(deal("triple-left", "same"), 0)
    one, other = BOTS["random"](), BOTS["random"]()
    random.seed(1)
    assert [one(board) for _ in range(20)] != [other(board) for _ in range(20)]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["klondike", "forty-thieves"])
@pytest.mark.parametrize("name", ["greedy", "expert"])
def test_a_new_instance_carries_on_in_mid_game(name, game):
    position, moves = play(name, game, "restart", new_bot_every=40)
    assert len(moves) > 40
    assert not any(move.endswith("-f") for move in position.legal_moves())


@pytest.mark.slow
@pytest.mark.parametrize("game", ["klondike", "forty-thieves", "golf"])
@pytest.mark.parametrize("name", BOTS)
def test_a_bot_copes_when_another_move_is_played_than_its_own(name, game):
    rng, bot, position = random.Random(0), BOTS[name](), deal(game, "ignored")
    for seq in range(120):
        board = turn_at(position, seq)
        move = bot(board)
        assert move is None or move in board.legal
        if board.legal:
            position = position.play(move if move and seq % 3 else rng.choice(board.legal))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["greedy", "expert"])
def test_a_board_shown_twice_does_not_make_a_bot_resign(name):
    _, moves = play(name, "klondike", "twice")
    bot, position = BOTS[name](), deal("klondike", "twice")
    assert "r" in moves
    for seq, move in enumerate(moves):
        bot(turn_at(position, seq))
        assert bot(turn_at(position, seq)) is not None
        position = position.play(move)

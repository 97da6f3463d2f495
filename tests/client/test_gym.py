import re
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from soliracer_engine import GAMES, RulesError, deal, imagine
from soliracer_engine.cards import DECK
from tests.bench.games import played
from tests.support.manual import ROOT, blocks
from tests.support.programs import output_of

ID = "soliracer_client.gym:Soliracer-v0"
CARDS = (None, *DECK, "??")

every_game = pytest.mark.parametrize("game", GAMES)


def cards(codes):
    return tuple(CARDS[code] for code in codes[::-1] if code)


@every_game
@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_has_no_complaint(game):
    check_env(gymnasium.make(ID, game=game, render_mode="ansi").unwrapped)


@every_game
def test_it_plays_the_engines_game_and_shows_its_view(game):
    env = gymnasium.make(ID, game=game, options={"redeals": 2})
    env.action_space.seed(1)
    position, moves = deal(game, "gym", {"redeals": 2, "undo": False}), env.unwrapped.moves
    seen, info = env.reset(options={"seed": "gym"})
    for _ in range(300):
        view = position.view
        assert seen in env.observation_space
        assert tuple(map(cards, seen["tableau"])) == view.tableau
        assert cards(seen["waste"]) == view.waste
        assert seen["foundations"].tolist() == [list(view.foundations[suit]) for suit in "CDHS"]
        assert (*seen["stock"], *seen["redeals"]) == (view.stock, view.redeals)
        assert {moves[n] for n in np.flatnonzero(info["action_mask"])} == {*position.legal_moves()}

        action = env.action_space.sample(info["action_mask"])
        for array in (*seen.values(), info["action_mask"]):
            array.fill(0)  # They are the caller's own.
        seen, reward, terminated, _, info = env.step(action)
        position = position.play(moves[action])
        assert reward == position.view.score - view.score
        assert terminated == (position.status != "playing")
        if terminated:
            break
    assert info["score"] == position.view.score


@every_game
def test_hidden_cards_change_nothing_that_is_returned(game, monkeypatch):
    env = gymnasium.make(ID, game=game, render_mode="ansi")
    real = deal(game, "gym", {"undo": False})
    twin = imagine(real.rules, real.view)
    assert twin.stock != real.stock
    shown = []
    for position in (real, twin):
        monkeypatch.setattr("soliracer_client.gym.opening", lambda *_, dealt=position: dealt)
        shown.append((env.reset(), env.render()))
    assert data_equivalence(*shown, exact=True)


def test_a_won_game_ends_and_its_rewards_add_up_to_every_card():
    env = gymnasium.make(ID, game="triple-left")
    env.reset(options={"seed": (game := won_game()).seed})
    steps = [env.step(env.unwrapped.moves.index(move)) for move in game.moves]
    assert sum(reward for _, reward, *_ in steps) == 156
    assert [terminated for _, _, terminated, *_ in steps[-2:]] == [False, True]


def won_game():
    return next(game for game in map(played, range(1, 99, 2)) if game.status == "won")


def test_a_masked_action_changes_nothing_but_counts_towards_the_limit():
    env = gymnasium.make(ID, max_episode_steps=1)
    before, _ = env.reset(seed=1)
    after, reward, terminated, truncated, info = env.step(env.unwrapped.moves.index("w-f"))
    assert data_equivalence(before, after)
    assert (reward, terminated, truncated, info["illegal"]) == (0, False, True, True)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_it_runs_vectorised(mode):
    flags = {"vector_kwargs": {"context": "spawn"}} if mode == "async" else {}
    envs = gymnasium.make_vec(ID, 2, mode, game="klondike", max_episode_steps=20, **flags)
    seen, info = envs.reset(seed=1)
    assert (seen["tableau"][0] != seen["tableau"][1]).any()
    for _ in range(50):
        seen, *_, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        assert seen in envs.observation_space
        assert not info["illegal"].any()
    envs.close()


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda _: gymnasium.make(ID, game="klondyke"), RulesError, "Did you mean klondike"),
        (lambda _: gymnasium.make(ID, options={"undo": True}), ValueError, "no undo"),
        (lambda env: env.reset(options={"sede": "a"}), ValueError, "not 'sede'"),
        (lambda env: env.reset(options={"seed": 7}), TypeError, "seed is text"),
        (lambda env: env.step(-1), ValueError, "from 0 to 158"),
    ],
)
def test_a_mistake_is_named(mistake, error, message):
    env = gymnasium.make(ID)
    env.reset()
    with pytest.raises(error, match=message):
        mistake(env)


async def test_the_manuals_programs_run():
    for block in blocks("docs/gym.md", "python"):
        assert await output_of(sys.executable, "-c", block.code)


async def test_the_example_learns():
    printed = await output_of(sys.executable, ROOT / "docs" / "examples" / "train.py", 40)
    untrained, trained = map(float, re.findall(r"trained: (\S+) cards", printed))
    assert trained > untrained + 5

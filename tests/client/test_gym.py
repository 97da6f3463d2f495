import random
import re
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from msgspec.structs import replace

from soliracer_client.gym_picture import pixels
from soliracer_engine import GAMES, RulesError, deal, imagine
from soliracer_engine.cards import DECK
from tests.bench.games import played
from tests.support.manual import ROOT, blocks
from tests.support.programs import output_of
from tests.support.vectors import random_rules

ID = "soliracer_client.gym:Soliracer-v0"
CARDS = (None, *DECK, "??")

every_game = pytest.mark.parametrize("game", GAMES)


def cards(codes):
    return tuple(CARDS[code] for code in codes[::-1] if code)


@every_game
@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_has_no_complaint(game):
    check_env(gymnasium.make(ID, game=game, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize(
    ("game", "actions", "tableau", "waste"),
    [
        ("forty-thieves-3", 159, (12, 16), 108),
        ("triple-left", 159, (12, 24), 78),
        ("triple-left-classic", 159, (12, 24), 78),
        ("forty-thieves", 113, (10, 16), 64),
        ("klondike", 59, (7, 19), 24),
    ],
)
def test_a_trained_policy_keeps_its_spaces(game, actions, tableau, waste):
    env = gymnasium.make(ID, game=game)
    shapes = {key: box.shape for key, box in env.observation_space.items()}
    homes = {"foundations": (4, GAMES[game].decks), "redeals": (1,), "stock": (1,)}
    assert (env.action_space.n, shapes) == (
        actions,
        homes | {"tableau": tableau, "waste": (waste,)},
    )
    moves, last = env.unwrapped.moves, f"w-t{tableau[0]}"
    assert (moves[:3], moves[tableau[0] + 1], moves[-2:]) == (
        ("d", "r", "t1-t2"),
        "t1-f",
        (last, "w-f"),
    )


@pytest.mark.parametrize(
    "rules",
    [*GAMES.values(), *(random_rules(random.Random(number)) for number in range(15))],
    ids=lambda rules: rules.game,
)
def test_it_plays_the_engines_game_and_shows_its_view(rules):
    options = rules.options.as_dict() | {"undo": False}
    env = gymnasium.make(ID, game=rules.game, options=options, render_mode="rgb_array")
    env.action_space.seed(1)
    position, moves = deal(rules.game, "gym", options), env.unwrapped.moves
    seen, info = env.reset(options={"seed": "gym"})
    first_frame = env.render()
    for _ in range(150):
        view = position.view
        assert seen in env.observation_space
        assert tuple(map(cards, seen["tableau"])) == view.tableau
        assert cards(seen.get("waste", ())) == view.waste
        assert tuple(CARDS[code] for code in seen.get("cells", ())) == view.cells
        homes = [tuple(heights) for heights in seen.get("foundations", ())]
        assert homes == list(filter(None, view.foundations.values()))
        assert seen.get("stock", [0])[0] == view.stock
        if "waste" in seen:
            assert seen["redeals"][0] == (-1 if view.redeals is None else view.redeals)
        assert {moves[n] for n in np.flatnonzero(info["action_mask"])} == {*position.legal_moves()}

        if position.status != "playing":
            break
        action = env.action_space.sample(info["action_mask"])
        for array in (*seen.values(), info["action_mask"]):
            array.fill(0)  # They are the caller's own.
        seen, reward, terminated, _, info = env.step(action)
        position = position.play(moves[action])
        assert reward == position.view.score - view.score
        assert terminated == (position.status != "playing")
    assert info["score"] == position.view.score
    assert env.render().shape == first_frame.shape


def test_a_frame_shows_every_card_differently():
    position = deal("pyramid", "gym")
    views = [replace(position.view, waste=(card,)) for card in DECK]
    assert len({pixels(position.rules, view).tobytes() for view in views}) == len(DECK)


@pytest.mark.parametrize("game", ["klondike", "yukon", "spider-4", "tripeaks", "pyramid"])
def test_hidden_cards_change_nothing_that_is_returned(game, monkeypatch):
    env = gymnasium.make(ID, game=game, render_mode="ansi")
    real = deal(game, "gym", {"undo": False})
    twin = imagine(real.rules, real.view)
    assert (twin.stock, twin.face_down) != (real.stock, real.face_down)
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


@pytest.mark.slow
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


@pytest.mark.slow
async def test_the_manuals_programs_run():
    for block in blocks("docs/gym.md", "python"):
        assert await output_of(sys.executable, "-c", block.code)


@pytest.mark.slow
async def test_the_example_learns():
    printed = await output_of(sys.executable, ROOT / "docs" / "examples" / "train.py", 40)
    untrained, trained = map(float, re.findall(r"trained: (\S+) cards", printed))
    assert trained > untrained + 5


def test_a_golf_redeal_which_takes_cleared_cards_back_stays_in_the_space():
    env = gymnasium.make(ID, game="golf", options={"redeals": 1})
    (seen, info), moves = env.reset(options={"seed": "gym"}), env.unwrapped.moves
    move = None
    while move != "r":
        action = np.flatnonzero(info["action_mask"])[0]
        move, (seen, *_, info) = moves[action], env.step(action)
    assert seen["stock"][0] > GAMES["golf"].stock_size
    assert seen in env.observation_space

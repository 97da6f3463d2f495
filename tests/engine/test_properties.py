"""What holds in every position, checked along seeded random games."""

import random
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from soliracer_engine import GAMES, IllegalMove, Position, deal, imagine, legality
from soliracer_engine.cards import DECK, RANKS
from soliracer_engine.notation import PILES
from soliracer_engine.position import play_batch
from tests.engine.compiling import compiled

EVERY_MOVE = ["d", "r", "u", *PILES]

pytestmark = pytest.mark.parametrize("game", GAMES)
seeded = settings(
    derandomize=True, max_examples=8, deadline=None, suppress_health_check=list(HealthCheck)
)
games = given(
    seed=st.integers(0, 2**32),
    options=st.fixed_dictionaries(
        {},
        optional={
            "draw": st.sampled_from([1, 3]),
            "redeals": st.sampled_from([0, 1, None]),
            "undo": st.booleans(),
        },
    ),
)


def choices(position):
    return position.legal_moves() + ["u"] * position.view.undo


def walk(game, seed, options):
    """The positions of a random game that likes to score, so that it gets somewhere."""
    rng, positions = random.Random(seed), [deal(game, str(seed), options)]
    while len(positions) < 400 and (moves := choices(positions[-1])):
        [move] = rng.choices(moves, [8 if move.endswith("f") else 1 for move in moves])
        positions.append(positions[-1].play(move))
    return positions


def refusal(position, moves):
    try:
        list(play_batch(position, moves))
    except IllegalMove as error:
        return str(error)
    return None


@seeded
@games
def test_cards_are_conserved(game, seed, options):
    for position in walk(game, seed, options):
        view = position.view
        home = [
            rank + suit
            for suit, heights in view.foundations.items()
            for height in heights
            for rank in RANKS[:height]
        ]
        cards = Counter(sum((*view.tableau, *position.face_down, view.waste), position.stock))
        del cards["??"]
        assert cards + Counter(home) == Counter(DECK * position.rules.decks)
        assert (view.score, view.stock) == (len(home), len(position.stock))
        assert [pile.count("??") for pile in view.tableau] == list(map(len, position.face_down))


@seeded
@games
def test_a_move_is_accepted_exactly_when_it_is_listed(game, seed, options):
    for position in walk(game, seed, options)[::-9]:
        accepted = [move for move in EVERY_MOVE if refusal(position, [move]) is None]
        assert sorted(accepted) == sorted(choices(position))


@seeded
@games
def test_hidden_cards_change_no_view_legal_move_or_refusal(game, seed, options):
    rng = random.Random(seed)
    for position in walk(game, seed, options)[::-25]:
        twin = imagine(position.rules, position.view, rng)
        # Like its twin, this copy has nothing to undo.
        real = Position(position.rules, twin.view, position.face_down, position.stock)
        assert (real.legal_moves(), real.status) == (twin.legal_moves(), twin.status)
        for move in EVERY_MOVE:
            assert refusal(real, [move]) == refusal(twin, [move])

        for _ in range(10):
            # A cheat's batch: each move is chosen knowing what the one before really showed.
            batch, ahead = [], real
            while len(batch) < 4 and choices(ahead):
                batch.append(rng.choice(choices(ahead)))
                ahead = ahead.play(batch[-1])
            for moves in (batch, [*batch, rng.choice(EVERY_MOVE)]):
                assert refusal(real, moves) == refusal(twin, moves)
            if refusal(real, batch) is None:
                assert views(real, batch[:-1]) == views(twin, batch[:-1])


def views(position, moves):
    return [each.view for each in play_batch(position, moves)]


@pytest.fixture(scope="module")
def speedups(tmp_path_factory):
    return compiled("soliracer_engine._speedups", tmp_path_factory.mktemp("speedups"))


@seeded
@games
def test_the_compiled_moves_are_the_python_ones_in_their_order(game, speedups, seed, options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(legality, "card_moves", speedups.card_moves, raising=False)
        patch.setattr(legality, "COMPILED", False)
        for position in walk(game, seed, options):
            assert legality.compiled_moves(position.rules, position.view) == position.legal_moves()

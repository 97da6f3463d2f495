"""The piles that are lacking to dig through a waste."""

import pytest

from soliracer_engine.cards import DECK
from soliracer_engine.solver.jams import jams

THREE_DECKS = bytes([3] * len(DECK))


@pytest.mark.parametrize(
    ("waste", "runs", "most_runs"),
    [
        ("KC KD", 0, 0),
        ("2C", 1, 1),
        ("2C 2C 2D", 3, 3),
        # The missing 7 splits the run from 3 to King.
        ("2C 7C", 2, 2),
        # With the King in the waste too, nothing waits for the Queen.
        ("QC KC", 0, 1),
    ],
)
def test_a_jam_is_the_square_of_the_runs_that_have_no_pile(waste, runs, most_runs):
    faces = bytes(map(DECK.index, waste.split()))
    assert jams(faces, THREE_DECKS, piles=4) == (runs**2, most_runs**2)
    assert jams(faces, THREE_DECKS, piles=12) == (0, 0)

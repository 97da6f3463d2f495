import random
import re
from pathlib import Path

import pytest

from soliracer_engine import GAMES, Position, View, deal, imagine, rules_for
from soliracer_engine.bots import BOTS, master
from soliracer_engine.bots.turn import turn_at

Master = BOTS["master"]


def after_greedy_moves(game, seed, count):
    position, greedy = deal(game, seed), BOTS["greedy"]()
    for seq in range(count):
        position = position.play(greedy(turn_at(position, seq)))
    return position


def moves_until_a_card_shows(position, seq):
    bot, moves = Master(), []
    while move := bot(turn_at(position, seq + len(moves))):
        moves.append(move)
        after = position.play(move)
        if move == "d" or after.face_down != position.face_down:
            break
        position = after
    return moves


def ending(game, tableau, waste, heights, stock=()):
    """A position with no face-down card. Piles and cards are written as in `KS QH, 4D`."""
    rules = rules_for(game)
    piles = [tuple(pile.split()) for pile in tableau.split(",")]
    piles += [()] * (len(rules.piles) - len(piles))
    foundations = dict(zip("CDHS", heights, strict=True))
    score = sum(map(sum, heights))
    redeals = rules.options.redeals
    view = View(tuple(piles), tuple(waste.split()), len(stock), redeals, foundations, score, False)
    return Position(rules, view, ((),) * len(piles), stock)


def play_out(position, bot):
    for seq in range(1, 600):
        if position.status != "playing" or not (move := bot(turn_at(position, seq))):
            return position
        position = position.play(move)
    pytest.fail("The game goes round in circles.")


@pytest.mark.parametrize("game", [game for game in GAMES if game != "freecell"])
def test_positions_that_differ_only_in_hidden_cards_get_the_same_moves(game):
    view = after_greedy_moves(game, "unseen", 3).view
    one, other = (imagine(rules_for(game), view, random.Random(seed)) for seed in (1, 2))
    assert one.view == other.view
    assert (one.stock, one.face_down) != (other.stock, other.face_down)
    assert moves_until_a_card_shows(one, 3) == moves_until_a_card_shows(other, 3) != []


def test_it_looks_through_the_stock_first_when_that_is_free():
    position, bot = deal("klondike", "look"), Master()
    for seq in range(8):
        assert bot(turn_at(position, seq)) == "d"
        position = position.play("d")
    assert position.view.stock == 0


def test_a_new_instance_for_every_move_gets_on_with_the_game():
    position = deal("klondike", "tune-0")
    before = sum(map(len, position.face_down))
    for seq in range(40):
        position = position.play(Master()(turn_at(position, seq)))
    assert sum(map(len, position.face_down)) <= before - 5


@pytest.mark.slow
def test_a_new_instance_finishes_carrying_a_run():
    position, bot = deal("forty-thieves", "tune-0"), Master()
    for seq in range(1, 600):
        position = position.play(move := bot(turn_at(position, seq)))
        if not position.view.stock:
            return
        if re.fullmatch(r"t\d+-t\d+", move):
            bot = Master()
    pytest.fail("The game goes round in circles.")


def test_it_finds_the_order_that_frees_a_card_in_the_middle_of_a_draw():
    # Only once the 10 has gone does a draw of three end on the Jack.
    heights = [(9,), (13,), (13,), (11,)]
    position, bot = ending("klondike", "", "QC KS TC QS KC JC", heights), Master()
    assert play_out(position, bot).status == "won"


def test_it_digs_out_the_waste_by_way_of_the_spaces():
    heights = [(13, 13), (13, 13), (13, 13), (13, 0)]
    waste = "AS 4S 2S 6S 3S 8S 5S TS 7S QS 9S KS JS"
    position, bot = ending("forty-thieves", "", waste, heights), Master()
    assert play_out(position, bot).status == "won"


def test_the_bot_and_its_fitting_program_name_the_same_weights():
    bot = Path(master.__file__).parent
    fitter = (Path(__file__).parents[2] / "tools/master/judges.hpp").read_text()
    single_cards, runs = fitter.split("struct RunsJudge")
    for file in (bot / "weights").iterdir():
        singly = file.stem.startswith("forty-thieves")
        names = {line.split()[0] for line in file.read_text().splitlines()[1:]} - {"step"}
        sources = ("single_cards.py", "card_costs.py") if singly else ("runs.py",)
        judge = "".join((bot / source).read_text() for source in sources)
        assert names == set(re.findall(r"\bW\((\w+)\)", single_cards if singly else runs))
        assert names == set(re.findall(r'"(\w+)"', judge))

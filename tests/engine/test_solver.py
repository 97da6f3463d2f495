from itertools import count

import pytest
from msgspec.structs import replace

from soliracer_engine import GAMES, RulesError, Solution, deal, solve
from soliracer_engine.position import opening
from soliracer_engine.solver import solve_within
from soliracer_engine.solver.tidy import tidied
from tests.engine.boards import after, board
from tests.support.vectors import STUCK, WINS


def calls(limit):
    made = count(1)
    return lambda: next(made) < limit


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("redeals", [0, 1, None])
def test_the_line_replays_to_its_score_under_any_rules(game, draw, redeals):
    start = deal(game, f"{draw}/{redeals}", {"draw": draw, "redeals": redeals, "undo": False})
    solution = solve(start, calls(60))
    end = after(start, solution.moves)
    assert (end.view.score, end.status == "won") == (solution.score, solution.won)
    assert solution.score > 0


@pytest.mark.parametrize("game", GAMES)
def test_it_wins_deals_of_every_game(game):
    assert any(solve(deal(game, f"win-{n}"), calls(300)).won for n in range(30))


def test_the_same_work_gives_the_same_line():
    start = deal("forty-thieves-3", "again")
    assert solve(start, calls(100)) == solve(start, calls(100))


def test_a_budget_of_work_is_that_many_calls():
    start = deal("forty-thieves-3", "budget")
    assert solve_within(start, 40) == solve(start, calls(40)) != solve_within(start, 1)


@pytest.mark.parametrize("share", [0.25, 0.5, 0.75])
def test_it_finds_a_win_again_part_of_the_way_along_one(share):
    vector = WINS["forty-thieves-3"]
    moves = vector["moves"][: int(share * len(vector["moves"]))]
    middle = after(deal("forty-thieves-3", vector["seed"], vector["options"]), moves)
    assert after(middle, solve_within(middle, 2_000).moves).status == "won"


def test_a_game_too_large_to_search_is_refused():
    with pytest.raises(RulesError, match="at most three decks"):
        solve_within(opening(replace(GAMES["forty-thieves-3"], decks=4), "large"), 1)


def test_it_stops_at_the_first_refusal():
    answers = [False, True, True]
    assert not solve(deal("forty-thieves-3", "stop"), answers.pop).won
    assert answers == []


@pytest.mark.parametrize("game", WINS)
def test_it_starts_from_the_middle_or_the_end_of_a_game(game):
    vector = WINS[game]
    late = after(deal(game, vector["seed"], vector["options"]), vector["moves"][:-30])
    end = after(late, solve(late, calls(300)).moves)
    assert solve(end, calls(1)) == Solution(won=True, score=end.rules.cards, moves=())


@pytest.mark.parametrize("game", STUCK)
def test_a_stuck_game_keeps_its_score(game):
    vector = STUCK[game]
    end = after(deal(game, vector["seed"], vector["options"]), vector["moves"])
    assert solve(end, lambda: True) == Solution(won=False, score=end.view.score, moves=())


def test_it_ends_by_itself_when_endless_redeals_lead_nowhere():
    start = board("klondike", "9H", stock="AS 5C 6C 2S 7C AH")
    assert solve(start, lambda: True) == Solution(won=False, score=1, moves=("d", "d", "w-f"))


@pytest.mark.parametrize(
    "line, tidy",
    [
        ("t1-t3 t3-t1 t1-f", "t1-f"),
        ("t1-t3 t3-t2 d", "t1-t2 d"),
        ("t1-t3 d t3-f", "t1-f d"),
        ("w-t3 t1-f t3-f", "t1-f w-f"),
        ("w-t3 d t1-f t3-f", "w-t3 d t1-f t3-f"),
    ],
)
def test_a_card_moves_twice_only_when_it_must(line, tidy):
    start = board("forty-thieves", "2S AS", "2S", "", waste="2S", stock="9D")
    assert tidied(start, line.split()) == tuple(tidy.split())

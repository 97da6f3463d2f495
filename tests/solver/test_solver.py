import random
from itertools import count, islice

import pytest
from msgspec.structs import replace

from soliracer_engine import GAMES, Position, Solution, deal, solve, solver
from soliracer_engine.moves import read_move
from soliracer_engine.solver import solve_within
from soliracer_engine.solver.board import DRAW_STEP
from soliracer_engine.solver.dead_ends import is_dead_end
from soliracer_engine.solver.tidy import tidied
from soliracer_seeds import winnable
from tests.engine.boards import after, board
from tests.support.needs import need
from tests.support.vectors import STUCK, WINS, playout, random_rules


def calls(limit):
    made = count(1)
    return lambda: next(made) < limit


def test_under_any_rules_each_move_is_spelled_as_in_legal_and_the_line_reaches_its_score():
    rng = random.Random(3)
    for _ in range(80):
        *_, (_, position) = playout(random_rules(rng), "line", rng, rng.choice([0, 30]))
        solution = solve_within(position, 40)
        for move in solution.moves:
            assert move in position.legal_moves()
            position = position.play(move)
        assert (position.view.score, position.status == "won") == (solution.score, solution.won)


@pytest.mark.parametrize("game", GAMES)
def test_it_wins_easy_deals_of_every_game(game):
    assert any(solve_within(deal(game, each.seed), 600).won for each in winnable(game)[:10])


def test_a_budget_of_work_is_that_many_calls_and_gives_the_same_line_again():
    start = deal("forty-thieves-3", "budget")
    assert solve_within(start, 40) == solve(start, calls(40)) != solve_within(start, 1)


@pytest.mark.parametrize("share", [0.25, 0.5, 0.75])
def test_it_finds_a_win_again_part_of_the_way_along_one(share):
    vector = WINS["forty-thieves-3"]
    moves = vector["moves"][: int(share * len(vector["moves"]))]
    middle = after(deal("forty-thieves-3", vector["seed"], vector["options"]), moves)
    assert after(middle, solve_within(middle, 2_000).moves).status == "won"


def test_it_stops_at_the_first_refusal_and_that_proves_nothing():
    answers = [False, True, True]
    solution = solve(deal("forty-thieves-3", "stop"), answers.pop)
    assert (solution.won, solution.unwinnable, answers) == (False, False, [])


@pytest.mark.parametrize("game", GAMES)
def test_it_starts_from_the_middle_or_the_end_of_a_game(game):
    entry = winnable(game)[0]
    late = after(deal(game, entry.seed), entry.moves[:-15])
    end = after(late, solve(late, calls(300)).moves)
    assert solve(end, calls(1)) == Solution(won=True, score=end.rules.winning_score, moves=())


@pytest.mark.parametrize("game", STUCK)
def test_a_stuck_game_keeps_its_score(game):
    vector = STUCK[game]
    end = after(deal(game, vector["seed"], vector["options"]), vector["moves"])
    assert solve(end, lambda: True) == Solution(False, end.view.score, (), unwinnable=True)


@pytest.mark.parametrize("redeals", [None, 1_000_000])
def test_it_ends_by_itself_when_endless_redeals_lead_nowhere(redeals):
    start = board("klondike", "9H", *[""] * 6, stock="AS 5C 6C 2S 7C AH", redeals=redeals)
    assert solve(start, lambda: True) == Solution(False, 1, ("d", "d", "w-f"), unwinnable=True)


def test_freecell_11982_is_proved_to_have_no_win():
    need(solver.COMPILED, "The compiled core")
    assert solve(deal("freecell", "11982"), lambda: True).unwinnable


def has_a_win(position, most=1_500):
    """By trying every legal move, or None if that takes too long."""
    seen, waiting = set(), [position]
    while waiting:
        position = waiting.pop()
        if position.status == "won":
            return True
        if (key := (position.view, position.face_down, position.stock)) not in seen:
            seen.add(key)
            waiting += map(position.play, position.legal_moves())
        if len(seen) > most:
            return None
    return False


def endgame(rng):
    """The last few ranks of a game that builds, under random rules, in a few random piles."""
    while (rules := random_rules(rng)).family != "foundations" or rules.decks > 2:
        pass
    height = 11 if rules.decks == 2 else 10
    cards = [card for card in rules.deck if "A23456789TJQK".index(card[0]) >= height]
    rng.shuffle(cards)
    sizes = tuple(rng.randint(2, 4) for _ in range(rng.randint(2, 3)))
    options = replace(rules.options, undo=False)
    rules = replace(rules, piles=sizes, cells=rules.cells % 2, numbered=False, options=options)
    rest = iter(cards)
    piles = [tuple(islice(rest, size)) for size in sizes]
    down = tuple(pile[: -(rules.face_up or 9)] for pile in piles)
    view = replace(
        deal("klondike", "any").view,
        tableau=tuple(("??",) * len(d) + p[len(d) :] for d, p in zip(down, piles, strict=True)),
        stock=len(cards) - sum(sizes),
        redeals=options.redeals,
        foundations=dict.fromkeys("CDHS", (height,) * rules.decks),
        score=rules.cards - len(cards),
        cells=(None,) * rules.cells,
    )
    return Position(rules, view, down, tuple(rest))


@pytest.mark.slow
def test_its_verdicts_on_endgames_agree_with_trying_every_move():
    rng, verdicts = random.Random(4), []
    for start in (endgame(rng) for _ in range(250)):
        if (truth := has_a_win(start)) is not None:
            solution = solve(start, lambda: True)
            assert (solution.won, solution.unwinnable) == (truth, not truth), start
            verdicts.append(truth)
    assert min(verdicts.count(True), verdicts.count(False)) > 25


@pytest.mark.parametrize("game", ["golf", "tripeaks", "pyramid"])
def test_no_position_on_the_way_to_a_win_is_taken_for_a_dead_end(game):
    for entry in winnable(game)[::3]:
        position = deal(game, entry.seed)
        for move in entry.moves:
            assert not is_dead_end(position := position.play(move))


@pytest.mark.parametrize("game", ["golf", "pyramid"])
def test_a_deal_with_no_win_is_proved_so_and_still_gets_a_good_line(game):
    start = next(filter(is_dead_end, (deal(game, f"lost-{number}") for number in count())))
    solution = solve(start, lambda: True)
    assert solution.unwinnable
    assert solution.score > 10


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
    start = position = board("forty-thieves", "2S AS", "2S", *[""] * 8, waste="2S", stock="9D")
    steps = []
    for move in line.split():
        source, target, _ = read_move(move) or (0, 0, 0)
        top = (position.view.tableau[source:] or [position.view.waste])[0][-1:]
        steps.append(DRAW_STEP if move == "d" else (source, target, 1, top))
        position = position.play(move)
    assert tidied(start, steps)[0] == tuple(tidy.split())

"""What holds in every position, checked along seeded random games under random rules."""

import random
from collections import Counter
from functools import cache
from itertools import pairwise, product

import pytest

from soliracer_engine import GAMES, IllegalMove, Position, core, imagine
from soliracer_engine.cards import FACE_DOWN, RANK, RANKS, RED
from soliracer_engine.moves import CELL, FOUNDATION, NAMES, PILES, WASTE
from soliracer_engine.position import play_batch
from tests.support.vectors import playout, random_rules

_RULES = [*GAMES.values(), *(random_rules(random.Random(number)) for number in range(60))]

pytestmark = pytest.mark.parametrize("rules", _RULES, ids=lambda rules: rules.game)


@cache
def walk(rules):
    return [position for _, position in playout(rules, "walk", random.Random(rules.key), 200)]


def choices(position):
    return position.legal_moves() + ["u"] * position.view.undo


def every_move(rules):
    """With a pile and a cell that the game does not have."""
    spots = {*range(len(rules.piles) + 1), *range(CELL, CELL + rules.cells + 1), WASTE, FOUNDATION}
    return ["d", "r", "u", *(move for move, ends in PILES.items() if spots.issuperset(ends))]


def refusal(position, moves):
    try:
        list(play_batch(position, moves))
    except IllegalMove as error:
        return str(error)
    return None


def cards_of(position):
    view = position.view
    home = [rank + suit for suit, ns in view.foundations.items() for n in ns for rank in RANKS[:n]]
    piles = (*view.tableau, *position.face_down, view.waste, view.cells, position.stock, home)
    return Counter(card for pile in piles for card in pile if card not in (None, FACE_DOWN))


@pytest.mark.slow
def test_no_card_is_lost(rules):
    for number, position in enumerate(walk(rules)):
        view = position.view
        for each in (position, imagine(rules, view)) if number % 10 == 0 else (position,):
            gone = Counter(rules.deck) - cards_of(each)
            assert cards_of(each).total() + gone.total() == rules.cards
            if rules.family == "pyramid":
                ranks = Counter(RANK[card] for card in gone)
                assert all(ranks[rank] == ranks[13 - rank] for rank in range(1, 7))
            else:
                assert not gone
            assert view.stock == len(each.stock)
            assert [pile.count("??") for pile in view.tableau] == list(map(len, each.face_down))
        cleared = sum(rules.piles) - sum(map(len, view.tableau))
        assert view.score == (cleared if rules.clears else sum(map(sum, view.foundations.values())))


def test_the_legal_moves_are_the_same_without_the_compiled_core(rules, monkeypatch):
    compiled = [position.legal_moves() for position in walk(rules)]
    monkeypatch.setattr(core, "COMPILED", False)
    again = playout(rules, "walk", random.Random(rules.key), 200)
    assert [position.legal_moves() for _, position in again] == compiled


def test_a_move_is_accepted_exactly_when_it_is_listed(rules):
    for position in walk(rules)[::-50]:
        accepted = {move for move in every_move(rules) if refusal(position, [move]) is None}
        listed = {move for move in choices(position) if ":" not in move}
        if rules.family == "pyramid":
            listed |= {"-".join(move.split("-")[::-1]) for move in listed if move[-1] != "f"}
        assert accepted == listed


def fits(rules, card, base):
    if base is None:
        return {"any": True, "king": card[0] == "K", "none": False}[rules.empty_takes]
    same_colour = (card in RED) == (base in RED)
    matches = {
        "same-suit": card[1] == base[1],
        "alternate-colours": not same_colour,
        "same-colour": same_colour,
        "any-suit": True,
    }
    return matches[rules.builds] and RANK[base] == RANK[card] + 1


def counts_that_fit(rules, view, source, target):
    """The rules as the manual words them, with none of the engine's short cuts."""
    pile, onto = view.tableau[source], view.tableau[target]
    spaces = sum(not other for index, other in enumerate(view.tableau) if index != target)
    room = (view.cells.count(None) + 1) * 2 ** (spaces if rules.empty_takes == "any" else 0)
    for count in range(len(pile) - pile.count(FACE_DOWN), 0, -1):
        cards = pile[-count:]
        is_run = all(fits(rules, card, base) for base, card in pairwise(cards))
        may_leave = {
            "card": count == 1,
            "run": is_run,
            "suit-run": is_run and len({card[1] for card in cards}) == 1,
            "group": True,
            "room": is_run and count <= room,
        }
        if may_leave[rules.moves] and fits(rules, cards[0], onto[-1] if onto else None):
            yield count


def test_moves_between_piles_are_those_of_the_manual(rules):
    piles = range(0 if rules.clears else len(rules.piles))
    for position in walk(rules)[::-30]:
        view, legal = position.view, position.legal_moves()
        for source, target in product(piles, piles):
            name = NAMES[source][target]
            counts = [] if source == target else list(counts_that_fit(rules, view, source, target))
            spelled = [f"{name}:{count}" if count < counts[0] else name for count in counts]
            assert [move for move in legal if move.partition(":")[0] == name] == spelled
            for count in range(1, 5) if counts else ():
                assert (refusal(position, [f"{name}:{count}"]) is None) == (count in counts)
            for move, count in zip(spelled, counts, strict=True):
                after = position.play(move).view
                if not rules.shifts and after.score == view.score:
                    moved = view.tableau[source][-count:]
                    assert after.tableau[target] == view.tableau[target] + moved


def test_undo_takes_back_exactly_the_moves_that_showed_nothing(rules):
    for position in walk(rules)[::-10]:
        for move in position.legal_moves()[:8]:
            after = position.play(move)
            is_final = (
                move in "dr" or after.face_down != position.face_down or after.status == "won"
            )
            assert after.view.undo == (rules.options.undo and not is_final)
            if after.view.undo:
                assert after.play("u").view == position.view


@pytest.mark.slow
def test_hidden_cards_change_no_view_legal_move_or_refusal(rules):
    rng, moves = random.Random(0), every_move(rules)
    for position in walk(rules)[::-40]:
        twin = imagine(rules, position.view, rng)
        # Like its twin, this copy has nothing to undo.
        real = Position(rules, twin.view, position.face_down, position.stock)
        assert (real.legal_moves(), real.status, str(real)) == (
            twin.legal_moves(),
            twin.status,
            str(twin),
        )
        for move in rng.choices(moves, k=40):
            assert refusal(real, [move]) == refusal(twin, [move])

        for _ in range(6):
            # A cheat's batch: each move is chosen knowing what the one before really showed.
            batch, ahead = [], real
            while len(batch) < 4 and choices(ahead):
                batch.append(rng.choice(choices(ahead)))
                ahead = ahead.play(batch[-1])
            for tried in (batch, [*batch, rng.choice(moves)]):
                assert refusal(real, tried) == refusal(twin, tried)
            if refusal(real, batch) is None:
                assert views(real, batch[:-1]) == views(twin, batch[:-1])


def views(position, moves):
    return [each.view for each in play_batch(position, moves)]

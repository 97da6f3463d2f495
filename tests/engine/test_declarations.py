"""Whatever can be declared is played rightly, and the rest is refused."""

import random
from itertools import pairwise, product

import pytest
from msgspec.structs import replace

from soliracer_engine import GAMES, IllegalMove, Options, RulesError, rules_for
from soliracer_engine.cards import RANK, RED
from soliracer_engine.notation import NAMES
from soliracer_engine.position import opening

EITHER = (False, True)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"all_face_up": True}, "face-up cards must be a run"),
        ({"empty_takes": "any"}, "a move has no count"),
        ({"builds": "any-suit"}, "not 'any-suit'"),
        ({"empty_takes": "ace"}, "not 'ace'"),
        ({"decks": 0}, "at least one deck"),
        ({"pile_sizes": ()}, "1 to 12 piles, not 0"),
        ({"pile_sizes": (1,) * 13}, "1 to 12 piles, not 13"),
        ({"pile_sizes": (3, -1)}, "cannot hold -1 cards"),
        ({"pile_sizes": tuple(range(1, 13))}, "take 78 cards, and its decks have 52"),
        ({"options": Options(0, 0, True)}, "at least one card"),
        ({"options": Options(1, -1, True)}, "-1 redeals"),
    ],
)
def test_a_declaration_that_would_be_played_wrongly_is_refused(changes, cause):
    with pytest.raises(RulesError, match=f"klondike cannot be played as declared: .*{cause}"):
        replace(GAMES["klondike"], **changes)


def test_each_game_is_found_by_its_id():
    assert [rules_for(game) for game in GAMES] == list(GAMES.values())


def fits(rules, card, base):
    if base is None:
        return rules.empty_takes == "any" or RANK[card] == 13
    suited = card[1] == base[1] if rules.builds == "same-suit" else (card in RED) != (base in RED)
    return suited and RANK[base] == RANK[card] + 1


def lengths_that_fit(rules, pile, onto):
    """The rules as the manual words them, with none of the engine's short cuts."""
    tails = [pile[-size:] for size in range(1, len(pile) + 1) if size == 1 or rules.moves_runs]
    return [
        len(tail)
        for tail in tails
        if "??" not in tail
        and all(fits(rules, card, base) for base, card in pairwise(tail))
        and fits(rules, tail[0], onto[-1] if onto else None)
    ]


def declarable():
    fields = ("all_face_up", "builds", "moves_runs", "empty_takes", "shifts")
    choices = (EITHER, ("same-suit", "alternate-colours"), EITHER, ("any", "king"), EITHER)
    for values in product(*choices):
        changes = dict(zip(fields, values, strict=True))
        try:
            yield replace(GAMES["klondike"], pile_sizes=(0, 1, 2, 3, 4), **changes)
        except RulesError:
            continue


def test_every_other_combination_keeps_its_rules():
    assert len(list(declarable())) == 20
    for number, rules in enumerate(declarable()):
        rng, position = random.Random(number), opening(rules, str(number))
        for _ in range(100):
            view, legal = position.view, position.legal_moves()
            sources = [*zip(NAMES, view.tableau, strict=False), (NAMES[-1], view.waste[-1:])]
            for (names, pile), (target, onto) in product(sources, enumerate(view.tableau)):
                move, lengths = names[target], lengths_that_fit(rules, pile, onto)
                assert len(lengths) == legal.count(move)
                if not lengths:
                    with pytest.raises(IllegalMove):
                        position.play(move)
                elif not rules.shifts:
                    assert position.play(move).view.tableau[target] == onto + pile[-lengths[0] :]
            if not legal:
                break
            position = position.play(rng.choice(legal))

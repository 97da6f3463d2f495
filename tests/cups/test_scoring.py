from itertools import product

import pytest

from soliracer_server.cups.scoring import Round, Tally, is_decided, matchpoints, work_out
from soliracer_server.cups.verifying import RecordedEntrant


def entrants(players, **withdrew_in):
    return [
        RecordedEntrant(
            player=player,
            name=player,
            bot=False,
            withdrew_in=withdrew_in.get(player),
            removed=False,
        )
        for player in players
    ]


def result(order, absent=""):
    """`order` is best first, as in "a bc d", where b and c tie."""
    ranks = {}
    for equals in order.split():
        ranks |= dict.fromkeys(equals, len(ranks) + 1)
    return Round(ranks, list(absent))


def knockout(rounds, field, *results):
    table = work_out("knockout", rounds, field, Tally(results))
    return {row.player: (row.rank, row.out) for row in table.standings}


def fields_of(size, rounds):
    everyone = entrants(map(str, range(size)))
    results, fields = [], []
    while not is_decided(
        "knockout",
        rounds - len(results),
        still_in := work_out("knockout", rounds, everyone, Tally(results)).still_in,
    ):
        fields.append(len(still_in))
        results.append(Round({player: rank for rank, player in enumerate(still_in, 1)}, []))
    assert still_in == ["0"]
    return fields


def test_matchpoints_are_those_of_a_league_s_day():
    assert matchpoints(result("a bc d")) == {"a": 100, "b": 50, "c": 50, "d": 0}
    assert matchpoints(result("a")) == {"a": 50}
    assert matchpoints(result("a bc", absent="bc")) == {"a": 100, "b": 0, "c": 0}


@pytest.mark.parametrize(
    ("size", "rounds", "fields"),
    [(10, 3, [10, 7, 4]), (4, 3, [4, 3, 2]), (3, 5, [3, 2]), (5, 1, [5]), (1, 3, [])],
)
def test_a_knockout_s_fields(size, rounds, fields):
    assert fields_of(size, rounds) == fields


def test_a_knockout_cuts_evenly_and_its_last_round_has_two_or_more():
    for size, rounds in product(range(2, 25), (1, 2, 3, 5, 8)):
        fields = fields_of(size, rounds)
        cuts = [before - after for before, after in zip(fields, [*fields[1:], 1], strict=True)]
        assert len(fields) == min(rounds, size - 1)
        assert min(cuts) >= max(1, max(cuts) - 1)


def test_those_tied_at_the_cut_all_stay_and_a_tied_final_is_shared():
    assert knockout(2, entrants("abcde"), result("a b cd e"), result("ad b c")) == {
        "a": (1, None),
        "d": (1, None),
        "b": (3, 2),
        "c": (4, 2),
        "e": (5, 1),
    }


def test_one_who_came_stays_ahead_of_one_who_did_not_or_whose_result_was_voided():
    assert knockout(2, entrants("abc"), result("a bc", absent="c"))["c"] == (3, 1)
    assert knockout(2, entrants("abc"), result("a b"))["c"] == (3, 1)


def test_everyone_whose_result_was_voided_is_out_though_there_are_places_for_them():
    assert knockout(3, entrants("abcd"), result("a b")) == {
        "a": (1, None),
        "b": (2, None),
        "c": (3, 1),
        "d": (3, 1),
    }


def test_a_winner_came_to_a_round_and_needs_no_points():
    def winners(format, field, *results):
        return work_out(format, 1, field, Tally(results)).winners

    cheat, *others = entrants("abc")
    cheat.removed = True
    assert winners("points", [cheat, *others], Round({"a": 1, "b": 3, "c": 2}, ["c"])) == ["b"]
    assert winners("knockout", entrants("ab", a=1), result("a b")) == ["b"]
    assert winners("knockout", entrants("a")) == ["a"]
    assert winners("points", entrants("ab"), result("ab", absent="ab")) == []
    assert winners("points", entrants("a", a=1)) == []
    assert winners("knockout", entrants("ab", a=1, b=1), result("a b")) == []


def test_leaving_in_a_round_saves_the_last_and_leaving_in_a_break_brings_nobody_back():
    first = result("a b c d")
    in_the_round = knockout(3, entrants("abcd", a=1), first)
    assert (in_the_round["a"], in_the_round["d"]) == ((4, 1), (3, None))
    in_the_break = knockout(3, entrants("abcd", a=2), first)
    assert (in_the_break["a"], in_the_break["d"]) == ((3, 2), (4, 1))

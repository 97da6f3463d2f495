from collections import Counter

from soliracer_engine import GAMES, rules_for
from soliracer_server.deals import limits
from soliracer_server.deals.turns import Turns, Want

NOW = 1_800_000_000_000
NONE_READY = Counter()


def variant(number):
    return rules_for("klondike", {"redeals": number})


def turns_of(*wants):
    turns = Turns()
    for want in wants:
        turns.add(want, NOW)
    return turns


def served(turns, count, won=False):
    wants = []
    while len(wants) < count and (want := turns.next(NONE_READY, NOW)):
        turns.note_turn(want, won, 1, NOW)
        wants.append(want)
    return wants


def test_a_scheduled_race_with_no_deal_goes_before_any_player():
    daily = Want(GAMES["golf"], None, True)
    turns = turns_of(*(Want(variant(n), f"player {n}", False) for n in range(20)), daily)
    assert served(turns, 3) == [daily] * 3


def test_a_player_with_no_deal_goes_before_a_schedule_that_has_one():
    ada = Want(GAMES["yukon"], "ada", False)
    turns = turns_of(Want(GAMES["golf"], None, True), ada)
    assert turns.next(Counter({(GAMES["golf"].key, True): 1}), NOW) == ada


def test_one_who_asks_for_much_has_no_more_turns_than_another():
    greedy = [Want(variant(number), "greedy", False) for number in range(5)]
    wants = served(turns_of(*greedy, Want(GAMES["golf"], "ada", False)), 10, won=True)
    assert [want.asker for want in wants] == ["greedy", "ada"] * 5
    assert wants[::2] == greedy


def test_a_flood_of_house_rules_pushes_out_only_the_askers_own():
    ada = Want(GAMES["golf"], "ada", False)
    turns = turns_of(ada, *(Want(variant(number), "greedy", False) for number in range(300)))
    assert ada in turns.wants(NOW)
    assert len(turns.wants(NOW)) == 1 + limits.MOST_WANTED_BY_ONE


def test_a_crowd_never_pushes_out_the_schedule():
    daily = Want(GAMES["golf"], None, True)
    turns = turns_of(daily, *(Want(variant(n), f"player {n}", False) for n in range(300)))
    assert daily in turns.wants(NOW)
    assert len(turns.wants(NOW)) == limits.MOST_WANTED


def test_a_league_with_hopeless_rules_soon_takes_turns_with_players():
    turns = turns_of(Want(variant(0), "league", True), Want(GAMES["golf"], "ada", False))
    askers = [want.asker for want in served(turns, limits.DOUBTFUL_AFTER + 2)]
    assert askers[limits.DOUBTFUL_AFTER :] == ["ada", "league"]


def test_hopeless_house_rules_cost_a_bounded_number_of_turns_whoever_asks():
    turns = turns_of(Want(variant(0), "ada", False))
    assert len(served(turns, 1000)) == limits.HOPELESS_AFTER
    turns.add(bob := Want(variant(0), "bob", False), NOW)
    assert served(turns, 1) == []
    turns.add(bob, later := NOW + limits.REST_S * 1000)
    assert turns.next(NONE_READY, later) == bob


def test_a_games_own_rules_are_never_given_up():
    assert len(served(turns_of(Want(GAMES["spider-4"], None, True)), 100)) == 100

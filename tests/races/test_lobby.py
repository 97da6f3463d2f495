import pytest

import soliracer_seeds
from soliracer_engine import commitment
from soliracer_server.core import limits
from soliracer_server.db.database import Unavailable
from soliracer_server.races.editing import editing_in
from soliracer_server.races.lifecycle import start_countdown
from soliracer_server.races.live.exchange import Exchange
from soliracer_server.races.live.rooms import Rooms
from soliracer_server.races.store import attempts


async def test_a_race_needs_no_terms(club):
    ada = await club.connect("Ada")
    race = await ada.ok("create")
    assert (race["game"], race["mode"], race["state"]) == ("forty-thieves-3", "live", "waiting")
    assert (race["time_limit_s"], race["host"], race["seed"]) == (1800, ada.player, None)
    assert race["options"] == {"draw": 1, "redeals": 0, "undo": True}
    assert [(row["player"], row["rank"]) for row in race["standings"]] == [(ada.player, None)]
    assert (await ada.ok("create", game=" Klondike"))["time_limit_s"] == 600


async def test_a_typed_seed_is_public(club):
    race = await (await club.connect("Ada")).ok("create", seed=" cafe\u0301 ")
    assert (race["seed"], race["seed_public"]) == ("café", True)
    assert race["commitment"] == commitment("café")


async def test_bad_terms_are_refused_with_their_cause(club):
    ada = await club.connect("Ada")
    for terms, cause in [
        ({"game": "klondyke"}, "Did you mean klondike?"),
        ({"options": {"drew": 1}}, "no house rule called 'drew'"),
        ({"options": {"draw": 2}}, "1 or 3"),
        ({"seed": " "}, "1 to 200"),
        ({"seed": "x", "winnable": True}, "at most one"),
        ({"time_limit_s": 0}, "time_limit_s"),
        ({"closes_in_s": 10**30}, "closes_in_s"),
    ]:
        reply = await ada.ask("create", **terms)
        assert reply["code"] == "bad_message"
        assert cause in reply["message"]
    assert (await ada.ok("history"))["races"] == []


async def test_the_same_player_and_key_get_the_same_race(club):
    ada, bob = await club.players("Ada", "Bob")
    code = (await ada.ok("create", key="k"))["race"]
    await club.restart()
    assert (await (await club.again(ada)).ok("create", key="k"))["race"] == code
    assert (await (await club.again(bob)).ok("create", key="k"))["race"] != code


async def test_a_code_is_read_as_people_type_it_and_joining_twice_is_harmless(club):
    ada, bob = await club.players("Ada", "Bob")
    code = await club.lobby(ada, bob)
    race = await bob.ok("join", race=f" {code[:3].lower()} {code[3:]}\n")
    assert (race["race"], race["player_count"]) == (code, 2)
    assert await bob.refused("join", race="NO\0SUCH") == "not_found"


async def test_a_countdown_shows_no_card_and_then_starts_everyone(club):
    ada, bob, late, too_late = await club.players("Ada", "Bob", "Cy", "Di")
    code = await club.lobby(ada, bob, countdown_s=5)
    await bob.ok("ready", race=code)
    await ada.event("standings", lambda event: event["standings"][-1]["ready"])
    assert await bob.refused("start", race=code) == "not_allowed"
    race = await ada.ok("start", race=code)
    assert (race["state"], race["starts_at"]) == ("waiting", club.now + 5000)
    club.wait(4.999)
    assert (await ada.ok("start", race=code))["starts_at"] == race["starts_at"]
    await late.ok("join", race=code)
    assert await bob.refused("move", race=code, seq=0, moves=["d"]) == "not_running"
    assert not any("tableau" in frame for wire in (ada, bob, late) for frame in wire.frames)
    club.wait(0.001)
    for player in (ada, bob, late):
        await player.event("race", state="running")
        assert (await player.event("board"))["ends_at"] == race["starts_at"] + 600_000
    assert await too_late.refused("join", race=code) == "not_allowed"


async def test_a_host_who_does_not_play_needs_a_player(club):
    ada, bob = await club.players("Ada", "Bob")
    code = await club.lobby(ada, play=False)
    assert await ada.refused("start", race=code) == "not_allowed"
    await bob.ok("join", race=code)
    assert (await ada.ok("start", race=code))["player_count"] == 1
    assert await ada.refused("move", race=code, seq=0, moves=["d"]) == "not_allowed"


async def test_the_host_removes_a_player_for_good_but_only_before_the_start(club):
    ada, bob, cy = await club.players("Ada", "Bob", "Cy")
    code = await club.lobby(ada, bob, cy)
    assert await bob.refused("kick", race=code, player=cy.player) == "not_allowed"
    assert (await ada.ok("kick", race=code, player=bob.player))["player_count"] == 2
    await bob.event("race", removed="kicked")
    assert await bob.refused("join", race=code) == "not_allowed"
    await ada.ok("start", race=code)
    assert await ada.refused("kick", race=code, player=cy.player) == "not_allowed"
    await bob.ok("ping")
    assert not any("tableau" in frame for frame in bob.frames)


async def test_hosting_passes_on_leaving_but_not_on_a_dropped_connection(club):
    ada, bob = await club.players("Ada", "Bob")
    code = await club.lobby(ada, bob)
    await ada.close()
    assert (await bob.ok("join", race=code))["host"] == ada.player
    ada = await club.again(ada)
    await ada.ok("leave", race=code)
    await bob.event("race", host=bob.player, player_count=1)
    assert (await bob.ok("leave", race=code))["host"] is None
    assert (await ada.ok("join", race=code))["host"] == ada.player


async def test_only_listed_races_that_can_be_joined_are_listed(club):
    ada, bob = await club.players("Ada", "Bob")
    await club.lobby(ada)
    await club.race(ada, listed=True)
    code = await club.lobby(ada, listed=True)
    [race] = (await bob.ok("races"))["races"]
    assert (race["race"], race["host_name"], race["player_count"]) == (code, "Ada", 1)


async def test_an_abandoned_lobby_expires(club):
    ada, bob = await club.players("Ada", "Bob")
    code = await club.lobby(ada, listed=True)
    club.wait(limits.LOBBY_S - 1)
    await bob.ok("join", race=code)
    club.wait(limits.LOBBY_S - 1)
    assert (await bob.ok("watch", race=code))["state"] == "waiting"
    club.wait(1)
    await ada.event("race", state="finished", ended_by="expiry")
    assert await ada.refused("start", race=code) == "not_allowed"
    assert (await bob.ok("races"))["races"] == (await bob.ok("history"))["races"] == []


async def test_a_rematch_is_one_race_on_the_same_terms_and_a_new_deal(club):
    ada, bob, stranger = await club.players("Ada", "Bob", "Cy")
    code = await club.race(ada, bob, options={"draw": 1}, time_limit_s=77, tiebreak="moves")
    assert await bob.refused("rematch", race=code) == "not_allowed"
    for player in (ada, bob):
        await player.ok("resign", race=code)
    assert await stranger.refused("rematch", race=code) == "not_allowed"
    new = await bob.ok("rematch", race=code)
    old = await ada.event("race", race=code, rematch=new["race"])
    joined = await ada.ok("rematch", race=code)
    assert (joined["race"], joined["player_count"]) == (new["race"], 2)
    assert all(new[term] == old[term] for term in ("game", "options", "time_limit_s", "tiebreak"))
    assert (new["seed"], new["host"]) == (None, bob.player)
    assert new["commitment"] != old["commitment"]


@pytest.mark.parametrize("game", ["forty-thieves-3", "triple-left"])
async def test_a_graded_deal_comes_from_the_book(club, game):
    ada = await club.connect("Ada")
    race = await ada.ok("create", game=game, grade="hard")
    hard = {deal.seed for deal in soliracer_seeds.winnable(game) if deal.grade == "hard"}
    assert race["seed"] in hard
    assert race["winnable"]
    assert (
        await ada.refused("create", game=game, grade="hard", options={"redeals": 1}) == "not_found"
    )


async def test_null_is_a_field_left_out(club):
    ada = await club.connect("Ada")
    nulls = dict.fromkeys(("game", "mode", "tiebreak", "winnable", "play"))
    race = await ada.ok("create", **nulls, options={"redeals": None})
    assert (race["tiebreak"], race["player_count"], race["options"]["redeals"]) == ("time", 1, None)
    assert await ada.refused("join", race=None) == "bad_message"


async def test_leaving_first_is_no_way_round_a_removal(club):
    ada, bob = await club.players("Ada", "Bob")
    code = await club.lobby(ada, bob)
    await bob.ok("leave", race=code)
    assert (await ada.ok("kick", race=code, player=bob.player))["player_count"] == 1
    assert await bob.refused("join", race=code) == "not_allowed"


async def test_a_challenge_keeps_its_host_when_nobody_can_take_over(club):
    ada, bob = await club.players("Ada", "Bob")
    code = await club.lobby(ada, mode="open", listed=True)
    await bob.ok("start", race=code)
    await bob.ok("leave", race=code)
    assert (await ada.ok("leave", race=code))["host"] == ada.player
    assert [race["race"] for race in (await bob.ok("races"))["races"]] == [code]


async def test_a_first_board_that_the_database_held_up_still_comes(club, monkeypatch):
    ada, bo = await club.players("Ada", "Bo")
    code = await club.lobby(ada, bo, seed=None, rated=True, countdown_s=1)
    await ada.ok("start", race=code)

    async def fail_once(*_):
        monkeypatch.undo()
        raise Unavailable("too many writes are waiting")

    monkeypatch.setattr(attempts, "mark_dealt", fail_once)
    club.wait(1)
    for player in (ada, bo):
        await player.event("board", race=code, seq=0)


async def test_an_edit_that_comes_while_a_race_is_being_loaded_is_not_missed(club, monkeypatch):
    code = await club.lobby(await club.connect("Ada"), countdown_s=5)
    await club.restart()
    site, load_field = club.server.site, Rooms._load_field

    async def edit_meanwhile(*args):
        async with site.db.transaction() as tx, editing_in(site, tx, code) as edit:
            start_countdown(edit.race, club.now)
        await site.get(Exchange).exchange()
        return await load_field(*args)

    monkeypatch.setattr(Rooms, "_load_field", edit_meanwhile)
    bo = await club.connect("Bo")
    await bo.ok("watch", race=code)
    await bo.event("race", starts_at=club.now + 5000)

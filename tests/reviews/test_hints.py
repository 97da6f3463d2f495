import random

import pytest
from msgspec.structs import replace

from soliracer_engine import deal, imagine
from soliracer_server.races.game import Game
from soliracer_server.races.live.rooms import Rooms
from soliracer_server.reviews.advising import advise
from tests.support.boards import board_of
from tests.support.club import KLONDIKE
from tests.support.vectors import WINS

ON_SQLITE = pytest.mark.parametrize("db", ["sqlite"], indirect=True)


@pytest.mark.slow
@ON_SQLITE
async def test_hints_are_the_same_in_positions_that_differ_only_in_hidden_cards(club):
    [ada] = await club.players("Ada")
    for win in WINS.values():
        hints, secrets = set(), set()
        for twin in range(3):
            terms = {name: win[name] for name in ("game", "seed", "options")}
            code = (await ada.ok("practise", **terms, moves=win["moves"][:10]))["race"]
            room = await club.server.site.get(Rooms).open(await club.stored(code))
            real = room.games[ada.player]
            position = imagine(room.rules, real.position.view, random.Random(twin))
            room.games[ada.player] = held = Game(position, real.seq, real.best)
            hints.add((await ada.ok("hint", race=code))["move"])
            assert room.games[ada.player] is held
            secrets.add((position.stock, position.face_down))
        assert len(secrets) == 3
        assert len(hints) == 1
        assert hints <= set(position.legal_moves())


@ON_SQLITE
async def test_hints_are_only_for_one_who_plays_alone_and_unrated(club):
    ada, bo = await club.players("Ada", "Bo")
    challenge = await club.lobby(ada, mode="open")
    await ada.ok("start", race=challenge)
    against_a_bot = await club.lobby(ada)
    await ada.ok("add_bot", race=against_a_bot, level="easy")
    await ada.ok("start", race=against_a_bot)
    rated = await club.race(ada, seed=None, rated=True)
    for code in (challenge, against_a_bot, rated, await club.race(ada, bo)):
        assert await ada.refused("hint", race=code) == "not_allowed"
    alone = await club.race(ada)
    assert await bo.refused("hint", race=alone) == "not_allowed"
    await ada.ok("resign", race=alone)
    assert (await ada.ok("hint", race=alone))["move"] is None


async def test_a_game_that_gives_hints_is_not_a_best_result(club):
    [ada] = await club.players("Ada")
    await club.stock_known_deals()
    code = await club.race(ada, seed=None, winnable=True)
    assert (await ada.play(code, KLONDIKE["moves"]))["status"] == "won"
    profile = await ada.ok("profile")
    assert [(race["race"], race["own"]["score"]) for race in profile["recent"]] == [(code, 52)]
    assert profile["best"] == []


async def test_a_game_says_once_it_has_had_a_hint(club):
    [ada] = await club.players("Ada")
    code = await club.race(ada)
    assert not (await ada.ok("watch", race=code))["standings"][0].get("hinted")
    await ada.ok("hint", race=code)
    assert (await ada.ok("watch", race=code))["standings"][0]["hinted"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [KLONDIKE["seed"], "a", "b", "c"])
def test_following_hints_comes_to_an_end_although_redeals_never_do(seed):
    position = deal("klondike", seed, {"redeals": None})
    for seq in range(1000):
        board = replace(board_of(position, seq), race=seed)
        if not (move := advise(board)):
            break
        assert advise(board) == move
        position = position.play(move)
    assert 5 < seq < 999

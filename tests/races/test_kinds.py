"""Every game and a club's own rules, and the kinds of race that a release stored."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from soliracer_engine import GAMES, read_record, rules_for, verify_record
from soliracer_server.races.store.races import SELECT_RACES
from soliracer_server.races.store.rows import RaceRow
from tests.support.club import Club

CLUB_RULES = {"decks": 2, "piles": [3, 3, 3], "face_up": None, "cells": 2, "moves": "card"}


async def test_every_game_is_scored_out_of_its_own_total_and_verifies(club):
    ada = await club.connect("Ada")
    for game, options in [*dict.fromkeys(GAMES).items(), ("klondike", CLUB_RULES)]:
        rules = rules_for(game, options)
        code = await club.race(ada, game=game, options=options)
        await ada.ok("join", race=code)
        board = await ada.event("board", race=code)
        await ada.play(code, board["legal"][:1])
        await ada.ok("resign", race=code)
        record = read_record(json.dumps(await club.record(code)).encode())
        assert verify_record(record).moves == 1 and record.options == rules.options
        [summary] = (await ada.ok("history", limit=1))["races"]
        assert summary["cards"] == rules.winning_score
        assert f"/{rules.winning_score} cards" in (await ada.ok("share", race=code))["text"]
    rematch = await ada.ok("rematch", race=code)
    assert rematch["options"] == {"draw": 3, "redeals": None, "undo": True, **CLUB_RULES}


async def test_a_clubs_rules_are_not_rated_and_must_be_playable(club):
    ada = await club.connect("Ada")
    assert await ada.refused("create", options={"cells": 2}, rated=True) == "bad_message"
    refusal = await ada.ask("create", game="klondike", options={"piles": [30, 30]})
    assert refusal["code"] == "bad_message" and "60" in refusal["message"]


@pytest.mark.parametrize("mode", ["live", "open"])
async def test_a_deal_with_no_move_ends_at_once(club, mode):
    ada, options = await club.connect("Ada"), {"piles": [52], "moves": "card"}
    code = await club.lobby(ada, options=options, seed="no move", mode=mode)
    await ada.ok("start", race=code)
    await ada.event("board", status="stuck")
    await ada.ok("end", race=code)
    assert verify_record(read_record(json.dumps(await club.record(code)).encode())).players == 1


async def test_released_races_get_their_kinds_and_keep_their_house_rules(tmp_path):
    dump = Path(__file__).parents[1] / "released" / "site-2.sql"
    with closing(sqlite3.connect(tmp_path / "site.db")) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
        before = db.execute("SELECT code, draw, redeals, undo FROM races").fetchall()
    club = Club(tmp_path / "site.db")
    await club.start()
    races = {race.code: race for race in await club.server.site.db.fetch(RaceRow, SELECT_RACES)}
    await club.stop()
    for code, *options in before:
        race = races[code]
        assert list(race.options.as_dict().values()) == options
        assert race.house_rules == race.options.to_json()
        assert (race.allows.mode, race.allows.has_host) == (race.mode, race.creator is not None)
        assert (race.kind == "daily", race.kind == "cup") == (bool(race.day), bool(race.cup))
        assert (race.kind == "practice") == (race.from_move is not None)

import json
from copy import deepcopy

import pytest
from typer.testing import CliRunner

from soliracer_engine import InvalidRecord
from soliracer_server.cli.app import command_line
from soliracer_server.cups import limits
from soliracer_server.cups.verifying import as_cup_record, verify_cup
from tests.cups.evening import closed, deal, opened, play_round, schedule, score
from tests.cups.records import verified_cup
from tests.support.programs import SOLIRACER, line_with, result_of, started
from tests.support.wire import get_json


@pytest.fixture
def db(tmp_path):
    return tmp_path / "site.db"


def swap_first_two(rows):
    rows[:2] = rows[1::-1]


FORGERIES = {
    "the points is 200.0, not 201": lambda cup: cup["standings"][0].update(points=201),
    "Row 1 of the table: the rank": lambda cup: swap_first_two(cup["standings"]),
    "must have 3 rows": lambda cup: cup["standings"].pop(),
    "Round 2 is missing": lambda cup: cup["races"].pop(),
    "Round 2: .* is called absent": lambda cup: cup["races"][1]["absent"].append(
        cup["standings"][0]["player"]
    ),
    "Round 1: .* the score is 3": lambda cup: cup["races"][0]["record"]["players"][0].update(
        score=4
    ),
    "Round 1: .* not the one given": lambda cup: cup["races"][0].update(commitment="0" * 64),
    "Round 1: .* had no place": lambda cup: cup["entrants"].pop(),
    "listed twice": lambda cup: cup.update(races=cup["races"][:1] * 2),
    "Round 1: Its record's game": lambda cup: cup.update(game="forty-thieves-3", games=None),
    "Round 2: Its record's game": lambda cup: cup["games"].append("forty-thieves-3"),
    "Round 1: .* house rules": lambda cup: cup.update(options={"undo": False}),
    "1 to 20 rounds": lambda cup: cup.update(rounds=2000, races=cup["races"] * 1000),
    "at most 1,000 entrants": lambda cup: cup.update(entrants=cup["entrants"] * 400),
}


async def test_verify_checks_a_whole_cup_offline(club, tmp_path, monkeypatch):
    host, ada, bo, cy = await club.players("Host", "Ada", "Bo", "Cy")
    cup = await schedule(club, host, ada, bo, cy, rounds=2, format="knockout")
    url = f"{club.server.url}/api/cups/{cup}/record"
    await play_round(club, host, cup, 1, {ada: 3, bo: 1})
    shown = await play_round(club, host, cup, 2, {ada: 2, bo: 1})
    whole = await get_json(url)
    monkeypatch.setattr(limits, "CUP_RECORD_MIB", 0)
    saved = {"whole": whole, "bare": await get_json(url)}
    saved["table"] = await get_json(url.replace("/record", "/table.json"))
    saved |= {race: await club.record(race) for race in shown["races"]}
    for name, record in saved.items():
        (tmp_path / name).write_text(json.dumps(record, indent=1), encoding="utf-16")

    seen = whole["races"][1]["commitment"].upper()
    files = "whole", "bare", *shown["races"]
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(command_line(), ["verify", *files, "--commitment", seen])
    assert (result.exit_code, result.stdout.count("verified (2 rounds, 3 players")) == (0, 2)
    for file, cause in [("bare", "Round 1: Give the record of race"), ("table", "a cup's table")]:
        result = CliRunner().invoke(command_line(), ["verify", file])
        assert (result.exit_code, cause in result.stderr) == (1, True)

    for fault, forge in FORGERIES.items():
        forge(forged := deepcopy(whole))
        with pytest.raises(InvalidRecord, match=fault):
            verify_cup(as_cup_record(forged), {})


@pytest.mark.slow
async def test_a_bot_enters_late_and_plays_every_round_that_is_left(club, tmp_path):
    host = await club.connect("Host")
    cup = await schedule(club, host, host, rounds=3)
    first = await opened(club, host, cup, 1)
    flags = "--identities", tmp_path / "identities.db", "--cup", cup
    async with started(SOLIRACER, "bot", club.server.url, *flags) as process:
        await line_with("has entered Thursday", process.stdout)
        await line_with("waits for the next", process.stdout)
        await deal(club, first, host)
        await score(first, {host: 0})
        await host.ok("remove_entrant", cup=cup, player=host.player)
        for number in (2, 3):
            race = await opened(club, host, cup, number)
            await line_with(race, process.stdout)
            club.wait(3)
            await closed(host, cup, race)
        result = await result_of(process)
    assert (result.status, result.err) == (0, "")
    assert result.out.endswith("Rank 1 of 1 in the cup: 100 points.\n")


async def test_a_cup_of_mixed_games_under_house_rules_weighs_them_alike_and_verifies(club):
    host, ada, bo = await club.players("Host", "Ada", "Bo")
    terms = {"name": "Mixed", "starts_at": club.now + 60_000, "rounds": 3}
    games, options = ["Golf", "forty-thieves-3"], {"undo": False, "draw": 1}
    error = await host.ask("create_cup", games=games, options={"cells": 2}, **terms)
    assert (error["code"], error["message"][:5]) == ("bad_message", "Golf ")
    made = await host.ok("create_cup", games=games, **terms)
    assert (made["game"], made["time_limit_s"], made["rated"]) == ("golf", 1800, True)
    cup = made["cup"]
    assert (await host.ok("update_cup", cup=cup, game="yukon"))["games"] == ["yukon"]
    await host.ok("update_cup", cup=cup, games=games, options=options)
    shown = await host.ok("update_cup", cup=cup, name="Medley")
    assert (shown["games"][0], shown["options"], shown["rated"]) == ("golf", {"undo": False}, False)

    for player in (ada, bo):
        await player.ok("join_cup", cup=cup)
    for number in (1, 2, 3):
        shown = await play_round(club, host, cup, number, {ada: 0, bo: 0})
    assert [row["round_points"] for row in shown["standings"]] == [[50, 50, 50]] * 2
    record, _ = await verified_cup(club.server, cup)
    played = [(each.record.game, each.record.options.undo) for each in record.races]
    assert played == [("golf", False), ("forty-thieves-3", False), ("golf", False)]

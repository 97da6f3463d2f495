"""Results say what happened, in words that stay text."""

import csv
import io

import pytest

from soliracer_server.net.spreadsheet import csv_lines
from soliracer_server.players import moderating
from tests.support.club import KLONDIKE, first_moves


async def test_a_tie_has_two_winners_and_one_card_shows_in_the_share(club):
    ada, bo = await club.players("Ada", "Bo")
    code = await club.race(ada, bo)
    for player in (ada, bo):
        await player.play(code, first_moves(KLONDIKE, 1))
        await player.ok("resign", race=code)
    assert (await ada.ok("history"))["races"][0]["winner_count"] == 2
    assert (await ada.ok("share", race=code))["text"].count("🟩") == 1


async def test_a_banned_players_challenges_leave_the_list(club):
    ada, bo = await club.players("Ada", "Bo")
    code = (await ada.ok("create", mode="open", listed=True))["race"]
    await ada.ok("create", mode="open", listed=True, play=False)
    await ada.ok("start", race=code)
    assert len((await bo.ok("races"))["races"]) == 2
    await moderating.ban(club.server.site, ada.player)
    assert (await bo.ok("races"))["races"] == []


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("name", ["x;=1+1;y", "x; +1", 'x;"=1', "x;＝1", " =1"])
def test_no_cell_is_a_formula_whatever_the_spreadsheets_separator(name, separator):
    text = csv_lines([[1, name, 2]]).decode()
    [cells] = csv.reader(io.StringIO(text), delimiter=separator)
    assert not any(cell.strip().startswith(("=", "+", "＝")) for cell in cells)

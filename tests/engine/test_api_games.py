"""/api/games."""

import json
from urllib.parse import quote

from soliracer_engine import GAMES
from tests.support.wire import get_json


async def test_every_game_and_any_house_rules_are_described(server):
    async def asked(game, options):
        return await get_json(f"{server.url}/api/games/{game}?options={quote(options)}")

    listing = await get_json(f"{server.url}/api/games")
    games = {game["game"]: game for game in listing["games"]}
    assert list(games) == list(GAMES)
    assert games["tripeaks"]["places"][0] == {"row": 0, "column": 3, "covered_by": ["t4", "t5"]}
    assert (games["golf"]["winning_score"], games["spider-4"]["like"]) == (35, "spider-1")
    for variant in listing["variants"]:
        described = await asked(variant["game"], json.dumps(variant["options"]))
        assert described["options"] == variant["options"]

    assert (await asked("freecell", '{"piles": [6, 6]}'))["stock"] == 40
    for game, options, cause in [
        ("freecell", '{"piles": [60]}', "the piles take 60 cards"),
        ("frecell", "{}", "Did you mean freecell?"),
        ("spider", "{}", "Did you mean spider-1?"),
        ("freecell", "[]", "a JSON object"),
        ("freecell", '{"cells":' + "[" * 2000, "a JSON object"),
    ]:
        assert cause in (await asked(game, options))["problem"]

"""The programs in the docs run, against a real server."""

import json
import re
import shutil
import sys

import msgspec
import pytest

import soliracer_client
import soliracer_engine
from soliracer_client import BOTS, Client, connect, play
from soliracer_engine import deal, verify_record
from tests.support.manual import ROOT, blocks, page
from tests.support.needs import need
from tests.support.programs import SOLIRACER, output_of, result_of, started

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "docs" / "examples"


@pytest.fixture
def js_bot():
    # Node 22 has WebSocket without the flag, and still accepts it.
    return need(shutil.which("node"), "Node"), "--experimental-websocket", EXAMPLES / "bot.mjs"


@pytest.fixture
async def host(server):
    async with connect(server.url, name="Python bot", bot=True) as client:
        yield client


async def test_the_javascript_bot_races_a_python_bot(js_bot, server, host):
    race = await host.create("forty-thieves", seed="example", countdown_s=0)
    async with started(*js_bot, server.ws_url, race.race) as node:
        await host.race(race, until=lambda race: any(row.ready for row in race.standings))
        await host.start(race)
        await play(host, race, BOTS["greedy"])
        result = await result_of(node)
    await host.race(race, until=lambda race: race.state == "finished")
    record = await host.record(race)
    assert verify_record(record).players == 2
    [row] = [row for row in record.players if row.name == "JavaScript bot"]
    assert row.score > 0
    assert (result.status, result.out) == (0, f"{row.status} with {row.score} cards\n")


async def test_the_javascript_bot_starts_itself_in_an_open_race(js_bot, server, host):
    race = await host.create("klondike", mode="open", play=False)
    assert "cards" in await output_of(*js_bot, server.ws_url, race.race)


async def test_a_record_is_walked_as_pairs_of_view_and_move(tmp_path):
    saved = tmp_path / "record.json"
    flags = ("--game", "klondike", "--seed", "example", "--bots", "greedy", "--json")
    saved.write_text(await output_of(SOLIRACER, "race", *flags))
    lines = await output_of(sys.executable, EXAMPLES / "walk_record.py", saved)
    pairs = [json.loads(line) for line in lines.splitlines()]
    assert [pair["move"] for pair in pairs] == json.loads(saved.read_text())["players"][0]["moves"]
    assert pairs[0]["view"] == json.loads(msgspec.json.encode(deal("klondike", "example").view))


@pytest.mark.parametrize("number", range(len(blocks("docs/python.md", "python"))))
async def test_each_program_of_the_api_page_runs(number, server):
    program = blocks("docs/python.md", "python")[number].code
    assert await output_of(sys.executable, "-c", program, server.url)


def test_the_api_page_has_every_public_name():
    methods = [name for name in vars(Client) if not name.startswith("_")]
    public = (*soliracer_client.__all__, *soliracer_engine.__all__, *methods)
    text = page("docs/python.md").replace("await ", "")
    assert [name for name in public if f"`{name}`" not in text and f"`{name}(" not in text] == []


async def test_the_arena_still_gives_the_scores_that_its_page_shows():
    [shown] = [block.code for block in blocks("docs/arena.md", "text") if "$ " in block.code]
    command, _, expected = shown.partition("\n")
    printed = await output_of(SOLIRACER, *command.split()[2:])

    def without_times(text):
        return [word for word in text.split() if not re.fullmatch(r"\d+\.\d\d", word)]

    assert without_times(printed) == without_times(expected)

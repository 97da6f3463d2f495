import sys

import pytest

from soliracer_client import connect
from tests.support.manual import blocks
from tests.support.programs import SOLIRACER, output_of

pytestmark = pytest.mark.slow


async def test_the_readmes_bot_fits_in_ten_lines_and_plays_a_race(server):
    program = blocks("README.md", "python")[0].code
    assert len(program.splitlines()) <= 10
    async with connect(server.url, name="Host") as host:
        race = await host.create(seed="example", mode="open", play=False)
        out = await output_of(sys.executable, "-c", program, server.url, race.race)
        [row] = (await host.watch(race)).standings
    assert (row.rank, row.bot) == (1, True)
    assert row.status != "playing"
    assert row.score > 0
    assert str(row.score) in out


async def test_the_readmes_bot_is_a_strategy_file_too(tmp_path):
    (tmp_path / "bot.py").write_text(blocks("README.md", "python")[0].code)
    flags = ("--bots", "bot.py:choose", "--deals", 1)
    assert "bot.py:choose" in await output_of(SOLIRACER, "arena", *flags, cwd=tmp_path)

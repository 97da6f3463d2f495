"""`soliracer arena --records`."""

import re

import pytest

from soliracer_engine import read_record, verify_record
from tests.arena.commands import run_here
from tests.support.programs import SOLIRACER, run

ARENA = (SOLIRACER, "arena", "--game", "klondike", "--jobs", 1)
GIVES_UP = 'def choose(board): return "d" if board.seq < 2 else 1 / 0'


@pytest.mark.slow
async def test_each_deal_is_a_record_that_verifies_and_the_report_points_to_it(tmp_path):
    (tmp_path / "bot.py").write_text(GIVES_UP)
    (tmp_path / "seeds.txt").write_text("../a b\nklondike-002\n???\n")
    flags = ("--bots", "greedy,greedy,bot.py:choose", "--seeds", "seeds.txt", "--draw", 1)
    result = await run(*ARENA, *flags, "--records", "kept/games", cwd=tmp_path)
    files = sorted((tmp_path / "kept" / "games").iterdir())
    assert [file.name for file in files] == ["0001-a-b.json", "0002-klondike-002.json", "0003.json"]
    for file in files:
        record = read_record(file.read_bytes())
        assert verify_record(record).players == 3
        greedy, _, own = record.players
        assert [row.rank for row in record.players] == [1, 1, 3]
        assert (own.name, own.moves) == ("bot.py:choose (forfeit)", ["d", "d"])
        assert re.search(rf"-{greedy.score}  '{re.escape(record.seed)}'  .*{file.name}", result.out)
    assert "bot.py:choose fell furthest behind greedy on:" in result.out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--records file", "file is a file"),
        ("--records file/games", "Cannot keep records in"),
        ("--records games --deals 10001", "at most 10,000 deals"),
    ],
)
def test_records_that_cannot_be_kept_stop_the_arena_before_play(tmp_path, flags, message):
    (tmp_path / "file").touch()
    result = run_here(*ARENA[1:], *flags.split(), cwd=tmp_path)
    assert (result.status, result.out) == (1, "")
    assert message in result.err

import re

import pytest

from soliracer_engine import read_record, verify_record
from tests.arena.commands import run_here
from tests.support.programs import SOLIRACER, environment, output_of, run

RACE = (SOLIRACER, "race", "--game", "klondike")


async def test_the_standings_follow_live_bars_on_a_terminal():
    env = environment(TTY_COMPATIBLE="1", TERM="xterm", NO_COLOR="1")
    result = await run(*RACE, "--seed", "[red]x", "--bots", " Greedy,greedy,random,", env=env)
    out = re.sub(r"\x1b\[[\d;]*m", "", result.out)
    title, _, *rows = [line.split() for line in out.splitlines()]
    assert (result.status, title) == (0, ["Klondike,", "seed", "[red]x"])
    assert [row[0] for row in rows] == sorted(row[0] for row in rows)
    assert sorted(row[1] for row in rows) == ["greedy", "greedy", "random"]
    assert re.search(r"greedy #2 .*\d+/52", result.err)


async def test_json_is_the_record_alone_whatever_a_strategy_prints(tmp_path):
    (tmp_path / "noisy.py").write_text(
        "import os\n"
        "print('loading')\n"
        "def choose(board):\n"
        "    os.write(1, b'thinking')\n"
        "    return 'd' if 'd' in board.legal else None\n"
        "async def quits(board):\n"
        "    print('bye')\n"
    )
    flags = ("--bots", "greedy,noisy.py:quits", "--strategy", "noisy.py:choose", "--json")
    record = read_record(
        (await output_of(*RACE, *flags, "--options", "cells=2", cwd=tmp_path)).encode()
    )
    assert (verify_record(record).players, record.options.cells) == (3, 2)
    moves = {row.name: row.moves for row in record.players}
    assert (moves["noisy"], moves["noisy:quits"]) == (["d"] * 8, [])


async def test_a_failing_strategy_resigns_and_a_stuck_one_runs_out_of_time(tmp_path):
    (tmp_path / "bad.py").write_text(
        "import time\n"
        "def fails(board):\n"
        "    return 1 / 0\n"
        "async def hangs(board):\n"
        "    time.sleep(600)\n"
    )
    flags = ("--bots", "bad.py:fails,bad.py:hangs", "--seconds", "3")
    result = await run(*RACE, *flags, cwd=tmp_path)
    assert result.status == 1
    assert re.search(r"bad:fails .* resigned", result.out)
    assert re.search(r"bad:hangs .* timeout", result.out)
    assert re.search(r"bad:fails failed and resigned.*bad\.py, line 3.*ZeroDivision", result.err)
    assert "The position in klondike" in result.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--game", "klondyke"), "Did you mean klondike?"),
        (("--bots", "gredy"), "Did you mean greedy?"),
        (("--bots", ","), "1 to 50 bots"),
        (("--bots", "cmd:cat"), "plays in `soliracer arena`"),
        (("--options", "cells=9"), "cells must be a whole number from 0 to 8"),
        (("--seed", " "), "A seed has 1 to 200 characters"),
    ],
)
def test_bad_input_gets_one_line(flags, cause):
    result = run_here(*RACE[1:], *flags)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert cause in result.err

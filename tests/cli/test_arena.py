import asyncio
import csv
import json
import shutil
import signal
import sys
from statistics import fmean
from subprocess import PIPE, Popen

import psutil
import pytest

from soliracer_engine import GAMES, deal
from soliracer_seeds import unfiltered, winnable
from soliracer_server.arena.referee import Assignment, play_deal
from tests.arena.commands import run_here
from tests.support.manual import ROOT
from tests.support.needs import need
from tests.support.programs import SOLIRACER, environment, line_with, output_of, run, started

ARENA = (SOLIRACER, "arena", "--game", "klondike")

FAILS_ON_ONE_DEAL = """\
import os, sys
from soliracer_engine.bots import BOTS

class Bot:
    def __init__(self):
        self.greedy = BOTS["greedy"]()
        self.doomed = None

    def __call__(self, board):
        if self.doomed is None:
            self.doomed = board.view.tableau == {tableau!r}
        if self.doomed:
            {failure}
        return self.greedy(board)
"""

UNTIDY = """\
import os, random
print("loading")
rng = random.Random(1)

async def choose(board):
    if board.seq == 0:
        os.write(1, b"thinking")
    board.view.foundations.clear()
    moves = list(set(board.legal))
    board.legal.clear()
    return rng.choice([random.choice(moves), moves[0]]) if board.seq < 150 else None
"""


async def report_of(*flags, cwd=None):
    return json.loads(await output_of(*ARENA, "--json", *flags, cwd=cwd))


async def test_bots_are_compared_deal_by_deal_on_the_start_of_the_book():
    report = await report_of("--game", "forty-thieves-3", "--deals", 6, "--bots", "random, GREEDY")
    random, greedy = report["bots"]
    [difference] = report["differences"]
    assert report["seeds"] == list(unfiltered("forty-thieves-3")[:6])
    assert (greedy["name"], greedy["mean_score"]) == ("greedy", fmean(greedy["scores"]))
    assert (greedy["wins"], greedy["forfeits"]) == (greedy["scores"].count(156), [])
    assert (difference["bot"], difference["versus"]) == ("greedy", "random")
    assert difference["mean"] == pytest.approx(greedy["mean_score"] - random["mean_score"])
    assert 0 < difference["interval"][0] < difference["mean"] < difference["interval"][1]


async def test_the_table_follows_a_progress_bar_and_a_bot_may_play_twice():
    env = environment(TTY_COMPATIBLE="1", TERM="xterm", NO_COLOR="1")
    result = await run(*ARENA, "--deals", 3, "--bots", "random,random", "--jobs", 1, env=env)
    assert result.status == 0
    assert "Klondike, 3 deals (draw 3, redeals unlimited, undo on)" in result.out
    assert "random #2 vs random" in result.out
    assert "same scores" in result.out
    assert "3/3" in result.err


async def test_the_manuals_program_plays_a_clubs_rules():
    need(shutil.which("node"), "Node")
    flags = ("--bots", "cmd:node docs/examples/stdio_bot.mjs", "--options", "cells=1", "--deals", 2)
    report = await report_of(*flags, cwd=ROOT)
    [bot] = report["bots"]
    assert (report["options"]["cells"], bot["forfeits"]) == (1, [])
    assert bot["moves"] >= 16


async def test_csv_has_a_row_for_each_bot_and_no_formula(tmp_path):
    (tmp_path / "=bot.py").write_text("def choose(board): return None")
    flags = ("--deals", 1, "--strategy", "=bot.py:choose", "--csv")
    text = await output_of(*ARENA, *flags, cwd=tmp_path)
    greedy, own = csv.DictReader(text.splitlines())
    assert (own["name"], own["versus"], own["low"]) == ("'=bot.py:choose", "greedy", "")
    assert float(own["difference"]) == -float(greedy["mean_score"])


async def test_an_untidy_strategy_gets_the_same_scores_on_any_number_of_cores(tmp_path):
    (tmp_path / "bot.py").write_text(UNTIDY)
    flags = ("--bots", "bot.py:choose", "--deals", 8)
    one, two = [(await report_of(*flags, "--jobs", n, cwd=tmp_path))["bots"][0] for n in (1, 2)]
    assert one["scores"] == two["scores"]
    assert one["mean_score"] > 0
    assert one["forfeits"] == []


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ("1 / 0", "bot.py, line 13, in __call__: ZeroDivisionError"),
        ("return 'w-f'", "bot.py, line 9, in Bot.__call__: The strategy answered 'w-f'"),
        ("sys.exit()", "line 13, in __call__: SystemExit"),
        ("return board.legal[-1]", "at most 10,000 moves"),
    ],
)
def test_a_forfeit_names_its_cause(tmp_path, monkeypatch, failure, cause):
    monkeypatch.setattr(sys, "path", list(sys.path))
    tableau = deal("klondike", "x").view.tableau
    (file := tmp_path / "bot.py").write_text(
        FAILS_ON_ONE_DEAL.format(tableau=tableau, failure=failure)
    )
    assignment = Assignment(f"{file}:Bot", "klondike", GAMES["klondike"].options, 600, "x")
    assert cause in play_deal(assignment, lambda: None).forfeit


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ("input()", "EOFError"),
        ("os._exit(7)", "ended its process, with status 7"),
        ("os.read(os.pipe()[0], 1)", "no answer in 5 s"),
    ],
)
async def test_a_failure_forfeits_only_its_deal(tmp_path, failure, cause):
    tableau = deal("klondike", "klondike-002").view.tableau
    (tmp_path / "bot.py").write_text(FAILS_ON_ONE_DEAL.format(tableau=tableau, failure=failure))
    flags = ("--strategy", "bot.py:Bot", "--deals", 3, "--jobs", 1, "--move-seconds", 5, "--json")
    result = await run(*ARENA, *flags, cwd=tmp_path)
    greedy, own = json.loads(result.out)["bots"]
    [forfeit] = own["forfeits"]
    assert own["scores"] == [greedy["scores"][0], 0, greedy["scores"][2]]
    assert (result.status, forfeit["seed"]) == (0, "klondike-002")
    assert cause in forfeit["error"]
    assert f"bot.py:Bot forfeits deal 'klondike-002': {forfeit['error']}" in result.err


async def test_what_a_strategy_logs_is_saved_and_its_clock_is_the_games(tmp_path):
    (tmp_path / "journal.py").write_text("file = open('log.txt', 'a')")
    (tmp_path / "bot.py").write_text(
        "from journal import file\n"
        "def choose(board): print(board.ends_at - board.started_at, file=file)"
    )
    result = await run(*ARENA, "--bots", "bot.py:choose", "--deals", 3, "--jobs", 1, cwd=tmp_path)
    assert (result.status, result.err) == (0, "")
    assert (tmp_path / "log.txt").read_text().split() == ["600000"] * 3


async def test_a_strategy_may_spread_its_work_over_processes(tmp_path):
    (tmp_path / "bot.py").write_text(
        "from concurrent.futures import ProcessPoolExecutor\n"
        "from multiprocessing import get_context\n"
        "def think(board): return 'd'\n"
        "def choose(board):\n"
        "    with ProcessPoolExecutor(1, get_context('spawn')) as pool:\n"
        "        return None if board.seq else pool.submit(think, board).result()"
    )
    [bot] = (await report_of("--bots", "bot.py:choose", "--deals", 1, cwd=tmp_path))["bots"]
    assert (bot["moves"], bot["forfeits"]) == (1, [])


async def test_a_bot_that_dies_while_loading_is_named(tmp_path):
    (tmp_path / "bot.py").write_text("import os\nos._exit(7)")
    result = await run(*ARENA, "--strategy", "bot.py:choose", cwd=tmp_path)
    assert result.status == 1
    assert result.err.startswith("Error: Cannot load bot.py:choose. The strategy ended its process")


async def test_deals_come_from_a_book_or_a_file_and_take_house_rules(tmp_path):
    report = await report_of("--bots", "greedy", "--book", "Winnable", "--deals", 2)
    assert report["seeds"] == [deal.seed for deal in winnable("klondike")[:2]]

    (tmp_path / "seeds.csv").write_text("Seed\n\none\ntwo\n", "utf-8-sig", newline="\r\n")
    house_rules = ("--draw", 1, "--redeals", 2, "--no-undo")
    report = await report_of("--bots", "greedy", "--seeds", tmp_path / "seeds.csv", *house_rules)
    assert report["seeds"] == ["one", "two"]
    assert report["options"] == {"draw": 1, "redeals": 2, "undo": False}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--bots gredy", "Did you mean greedy?"),
        ("--bots ,", "Name at least one bot"),
        ("--seeds missing.txt", "Cannot read missing.txt"),
        ("--book winnable --deals 999", "has only"),
        ("--redeals -1", "a whole number, or unlimited"),
        ("--options cells", "NAME=VALUE pairs"),
        ("--options {cells:2}", "not valid JSON"),
        ("--options decks=1,piles=30,30", "the piles take 60 cards"),
        ("--options cells=2 --book winnable", "no winnable book"),
        ("--bots cmd:./nowhere", "Cannot load cmd:./nowhere. There is no program"),
        ("--json --csv", "Choose one of"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, flags, message):
    result = run_here(*ARENA[1:], *flags.split(), cwd=tmp_path)
    [line] = result.err.splitlines()
    assert (result.status, result.out) == (1, "")
    assert message in line


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
async def test_no_worker_outlives_the_arena(tmp_path, how):
    (tmp_path / "bot.py").write_text(
        "import time\ndef choose(board):\n    print('stuck')\n    time.sleep(150)"
    )
    async with started(*ARENA, "--bots", "bot.py:choose", "--jobs", 2, cwd=tmp_path) as arena:
        await line_with("stuck", arena.stderr)
        assert psutil.Process(arena.pid).children()
        arena.send_signal(how)
        # The workers share this pipe, so it ends only when all of them have.
        async with asyncio.timeout(25):
            rest = await arena.stderr.read()
        assert await arena.wait() != 0
        assert b"Traceback" not in rest


def test_a_worker_that_nobody_listens_to_leaves_quietly():
    command = (sys.executable, "-m", "soliracer_server.workers")
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as worker:
        worker.stdout.close()
        assert (worker.stderr.read(), worker.wait()) == (b"", 0)

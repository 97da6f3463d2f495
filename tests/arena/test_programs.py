"""Bots that are programs, well behaved and not."""

import asyncio
import json
import shlex
from contextlib import suppress

import psutil
import pytest

from soliracer_engine import GAMES, deal
from soliracer_server.arena.programs import play_program
from soliracer_server.arena.referee import Assignment
from soliracer_server.cli.entrants import specs_by_name


async def played(script, *, limit_s=60, shell="sh -c "):
    bot = f"cmd:{shell}{shlex.quote(script) if shell else script}"
    golf = Assignment(bot, "golf", GAMES["golf"].options, 600, "one", keep_moves=True)
    return await play_program(golf, limit_s)


async def test_a_program_is_sent_each_board_and_told_when_the_game_is_over(tmp_path):
    log = tmp_path / "boards"
    outcome = await played(
        f"for move in ' D' d Resign; do read -r board; echo $board >> {log}; "
        rf"printf '%s\r\n' $move; done; cat; echo '{{}}' >> {log}"
    )
    assert (outcome.forfeit, outcome.line) == (None, ["d", "d"])
    first, second, _, goodbye = map(json.loads, log.read_text().splitlines())
    assert (first["type"], first["seq"], second["seq"], goodbye) == ("board", 0, 1, {})
    assert second["legal"] == deal("golf", "one").play("d").legal_moves()
    assert "seed" not in first


async def test_a_program_may_answer_one_board_and_end():
    outcome = await played(
        """read -r board; case $board in *'"seq":3'*) echo resign;; *) echo d; esac"""
    )
    assert (outcome.forfeit, outcome.line) == (None, ["d"] * 3)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("exit 3", "ended with status 3"),
        ("true", "ended with status 0"),
        ("read b; echo d; read b; echo d", "ended with status 0"),
        ("read b; echo d; kill -9 $$", "ended with status -9"),
        ("echo thinking; cat", "answered 'thinking'. 'thinking' is not a move"),
        (r"printf '\377\033[2J\n'; cat", r"answered '�\x1b[2J'"),
        ("yes r", "answered 'r'. No redeal is left."),
        ("yes t1-t2", "answered 't1-t2'. The only move is"),
        ("cat /dev/zero", "a line of over 1,024 bytes"),
    ],
)
async def test_a_program_that_dies_or_writes_rubbish_forfeits(script, cause):
    outcome = await played(script)
    assert cause in outcome.forfeit
    assert outcome.score == 0


@pytest.mark.parametrize("script", ["sleep 600", "printf d; sleep 600", "exec >&-; sleep 600"])
async def test_a_silent_program_forfeits(script):
    assert "wrote no line in 0.05 s" in (await played(script, limit_s=0.05)).forfeit


async def test_an_interrupted_arena_ends_the_program_and_its_children(tmp_path):
    file = tmp_path / "pid"
    playing = asyncio.create_task(
        played(f"sleep 600 & echo $! > {file}.new; mv {file}.new {file}; wait")
    )
    while not file.exists():
        await asyncio.sleep(0.01)
    child = psutil.Process(int(file.read_text()))
    playing.cancel()
    await asyncio.wait([playing])
    async with asyncio.timeout(30):
        with suppress(psutil.NoSuchProcess):
            while child.status() != psutil.STATUS_ZOMBIE:
                await asyncio.sleep(0.01)


@pytest.mark.parametrize(
    ("command", "cause"),
    [("", "Give a command"), ("./nowhere 1", "no program './nowhere'"), ("sh 'a", "no closing")],
)
async def test_a_command_that_cannot_run_is_named(command, cause):
    assert cause in (await played(command, shell="")).forfeit


def test_a_comma_in_quotes_belongs_to_the_command():
    specs = specs_by_name("greedy, cmd:bot '1,2' \"3,4\",o'neil.py:a,d'arcy.py:b", None, str)
    assert list(specs) == ["greedy", "cmd:bot '1,2' \"3,4\"", "o'neil.py:a", "d'arcy.py:b"]

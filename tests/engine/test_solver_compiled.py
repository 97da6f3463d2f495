"""The compiled search is held to the Python one, and an install may have either."""

import importlib
import importlib.util
import os
import random
import subprocess
import sys
import zipfile
from itertools import count

import pytest

from soliracer_engine import GAMES, deal
from soliracer_engine.solver.beam import Search
from soliracer_engine.solver.tunings import best_tuning, plain_tuning
from tests.engine.compiling import compiled
from tests.support.manual import ROOT

pytestmark = pytest.mark.xdist_group("compiled-solver")


@pytest.fixture(scope="module")
def compiled_search(tmp_path_factory):
    name = "soliracer_engine.solver._native"
    native = compiled(name, tmp_path_factory.mktemp("native"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, name, native)
        module = importlib.import_module("soliracer_engine.solver.compiled")
        patch.setattr(module, "sweep", native.sweep)
        yield module.CompiledSearch


def trace(kind, position, tunings):
    """After each sweep: whether it pruned, the work so far, and the best score and line."""
    calls, work = count(1), [0]

    def keep_going():
        work[0] = next(calls)
        return work[0] < 120

    search, steps = kind(position, keep_going), []
    for attempt, width in enumerate((1, 3, 6)):
        more = search.run(width, tunings(position, attempt))
        steps.append((more, work[0], search.best_score, search.best_line()))
        if not more:
            break
    return steps


def wandered(position, moves):
    rng = random.Random(moves)
    for _ in range(moves):
        if legal := position.legal_moves():
            position = position.play(rng.choice(legal))
    return position


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("draw, redeals", [(1, 0), (3, 0), (1, 1), (3, None)])
@pytest.mark.parametrize("moves", [0, 90])
def test_both_searches_do_the_same(compiled_search, game, draw, redeals, moves):
    start = wandered(deal(game, f"same-{moves}", {"draw": draw, "redeals": redeals}), moves)
    assert trace(compiled_search, start, best_tuning) == trace(Search, start, best_tuning)


@pytest.mark.parametrize("tunings", [best_tuning, plain_tuning])
@pytest.mark.parametrize("seed", "abc")
def test_both_searches_play_forty_thieves_alike(compiled_search, tunings, seed):
    start = deal("forty-thieves-3", seed)
    assert trace(compiled_search, start, tunings) == trace(Search, start, tunings)


def test_an_error_in_the_callback_comes_out(compiled_search):
    start = deal("forty-thieves-3", "error")
    with pytest.raises(ZeroDivisionError):
        compiled_search(start, lambda: 1 / 0).run(8, best_tuning(start, 0))


@pytest.mark.parametrize("compiler, compiled", [("", True), ("no-such-compiler", False)])
def test_a_wheel_solves_with_or_without_a_compiler(compiled_search, compiler, compiled, tmp_path):
    build = (sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path)
    subprocess.run(build, cwd=ROOT, env=os.environ | {"CC": compiler}, check=True)
    wheel = next(tmp_path.glob("*.whl"))
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    program = """from soliracer_engine import deal, solver
print(solver.COMPILED, solver.solve_within(deal("klondike", "klondike-082"), 100).won)"""
    printed = subprocess.check_output((sys.executable, "-c", program), cwd=tmp_path, text=True)
    assert printed == f"{compiled} True\n"
    assert wheel.name.endswith("-none-any.whl") != compiled

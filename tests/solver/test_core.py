"""The compiled core is held to the Python, and an install may have either."""

import importlib.util
import os
import random
import subprocess
import sys
import zipfile
from itertools import count

import pytest
from msgspec.structs import replace

from hatch_build import FAILURE, MODULE, build_core
from soliracer_engine import GAMES, core, deal
from soliracer_engine.changes import changes
from soliracer_engine.solver.beam import Search
from soliracer_engine.solver.compiled import CompiledSearch
from soliracer_engine.solver.tunings import nudged, tuning_name, tuning_named
from tests.support.manual import ROOT
from tests.support.needs import need
from tests.support.vectors import playout, random_rules

pytestmark = pytest.mark.xdist_group("compiled-core")


def built_wheel(folder, **environment):
    build = (sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder)
    result = subprocess.run(
        build, cwd=ROOT, env=os.environ | environment, check=True, capture_output=True, text=True
    )
    wheel = next(folder.glob("*.whl"))
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return wheel, result.stderr


@pytest.fixture(scope="module")
def compiled_wheel(tmp_path_factory):
    wheel, _ = built_wheel(tmp_path_factory.mktemp("wheel"))
    need((wheel.parent / "soliracer_engine/core" / MODULE).exists(), "A C compiler")
    return wheel


@pytest.fixture
def native(compiled_wheel, monkeypatch):
    """Built afresh, since the install may have none or an older one. The engine goes without."""
    name = "soliracer_engine.core._native"
    path = compiled_wheel.parent / "soliracer_engine/core" / MODULE
    spec = importlib.util.spec_from_file_location(name, path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(core, "_native", module, raising=False)
    monkeypatch.setattr(core, "COMPILED", False)


@pytest.mark.slow
def test_it_finds_the_changes_that_python_does(native):
    rng, compiled = random.Random(2), core.compiled_changes()
    for rules in [*GAMES.values(), *(random_rules(rng) for _ in range(30))]:
        views = [position.view for _, position in playout(rules, "core", rng, 60)]
        for before, after in zip(views * 2, views[1:] + views[::-1], strict=False):
            assert compiled(before, after) == changes(before, after)
    with pytest.raises(TypeError):
        compiled(views[0], replace(views[0], tableau=()))


@pytest.mark.slow
def test_it_lists_the_engines_moves_under_any_rules(native):
    rng = random.Random(1)
    for rules in [*GAMES.values(), *(random_rules(rng) for _ in range(200))]:
        for _, position in playout(rules, "core", rng, 80):
            if position.status != "won":
                assert core.legal_moves(rules, position.view) == position.legal_moves(), rules


def test_a_card_that_a_bot_cannot_see_has_no_move_and_takes_nothing(native):
    view = deal("freecell", "617").view
    piles = (("??",), ("2C", "??"), ("AH",), ("KD",), (), ("AS",), ("2S",), ("5C",))
    moves = core.legal_moves(GAMES["freecell"], replace(view, tableau=piles, waste=("??",)))
    assert "t3-t7" in moves
    assert not any(spot in move for move in moves for spot in ("t1", "t2", "w"))


@pytest.mark.parametrize(
    "change",
    [
        {"tableau": ()},
        {"tableau": (("7X",),) * 8},
        {"tableau": (None,) * 8},
        {"cells": (7,) * 4},
        {"foundations": {"C": (99,)}},
        {"foundations": None},
    ],
)
def test_a_view_of_no_game_is_an_error_and_not_a_crash(native, change):
    with pytest.raises(TypeError, match="not a view"):
        core.legal_moves(GAMES["freecell"], replace(deal("freecell", "1").view, **change))


def trace(kind, position, work):
    """After each sweep: whether it pruned, the boards so far, and the best score and line."""
    calls, tuning = count(1), tuning_named(tuning_name(position))
    search, steps = kind(position, lambda: next(calls) < work), []
    tuning = tuning._replace(effort=min(tuning.effort, 5), last_effort=30)
    for attempt, width in enumerate((1, 3, 6)):
        pruned = search.run(width, nudged(tuning, attempt), attempt > 0)
        steps.append((pruned, search.visits, search.best_score, search.best_line()))
        if not pruned:
            break
    return steps


@pytest.mark.parametrize("game", GAMES)
def test_both_searches_do_the_same_in_each_game(native, game):
    start = deal(game, "same")
    assert trace(CompiledSearch, start, 60) == trace(Search, start, 60)


@pytest.mark.slow
def test_both_searches_do_the_same_under_any_rules_from_any_position(native):
    rng = random.Random(2)
    for _ in range(60):
        *_, (_, start) = playout(random_rules(rng), "same", rng, rng.choice([0, 20, 90]))
        assert trace(CompiledSearch, start, 10) == trace(Search, start, 10), start.rules


def test_an_error_in_the_callback_comes_out(native):
    search = CompiledSearch(deal("forty-thieves-3", "error"), lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        search.run(8, tuning_named("general"), False)


def report_of(wheel):
    program = """from soliracer_engine import core, deal, solver
print(solver.solve_within(deal("tripeaks", "tripeaks-001"), 500).won, core.describe())"""
    return subprocess.check_output((sys.executable, "-c", program), cwd=wheel.parent, text=True)


def test_a_wheel_has_the_core(compiled_wheel):
    assert report_of(compiled_wheel) == "True compiled core: yes\n"
    assert not compiled_wheel.name.endswith("-none-any.whl")


@pytest.mark.slow
def test_a_wheel_made_without_a_compiler_solves_and_says_why_it_is_slow(tmp_path):
    wheel, printed = built_wheel(tmp_path, CC="no-such-compiler")
    assert "not compiled (no-such-compiler: No such file" in printed
    assert report_of(wheel).startswith("True compiled core: no (no-such-compiler: No such file")
    assert wheel.name.endswith("-none-any.whl")


def test_a_compilers_own_errors_are_shown(compiled_wheel, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CC", "cc -include missing.h")
    assert build_core(tmp_path) == tmp_path / FAILURE
    assert "missing.h" in capsys.readouterr().err
    assert "missing.h" in (tmp_path / FAILURE).read_text().partition(": error")[2]

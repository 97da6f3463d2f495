"""The scenarios run, and check their replies. Nothing here is timed."""

import pytest

from tests.bench.harness import run_scenario
from tests.bench.scenarios import SCENARIOS


# The one on PostgreSQL is `moves` again, and is slow to set up on a real disk. The browser
# tests do what `page` does.
@pytest.mark.parametrize("name", [name for name in SCENARIOS if name not in ("postgres", "page")])
def test_a_scenario_runs_at_toy_size(name, tmp_path):
    figures = run_scenario(SCENARIOS[name].run, tmp_path, toy=True).figures
    assert len(figures) >= 5
    assert min(figures.values()) >= 0

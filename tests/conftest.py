import gc
import shutil
import subprocess
from math import inf

import pytest

from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from soliracer_server.deals import stock
from soliracer_server.races import outages
from tests.support import ready_made
from tests.support.club import Club
from tests.support.manual import ROOT
from tests.support.needs import need
from tests.support.postgres import Postgres, find_binaries

SLOW_FOLDERS = {"browser", "cli", "cluster", "deploy", "faults"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        folder = item.path.relative_to(ROOT / "tests").parts[0]
        if folder in SLOW_FOLDERS or "postgres" in item.fixturenames or "postgres" in item.name:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Or each full collection would go through every module and test again."""
    gc.freeze()


def pytest_sessionstart(session):
    """So that the browser tests see the page as it is now."""
    if not hasattr(session.config, "workerinput") and (ROOT / "node_modules").is_dir():
        subprocess.run(["npm", "run", "--silent", "build"], cwd=ROOT, check=True)


@pytest.fixture(autouse=True)
def known_wins(request, monkeypatch):
    if not request.node.get_closest_marker("real_solver"):
        monkeypatch.setattr(stock, "Worker", ready_made.KnownWins)


@pytest.fixture(autouse=True)
def no_stalls(request, monkeypatch):
    """On a busy machine a server in this process would find outages that no test made."""
    if not request.node.get_closest_marker("real_stalls"):
        monkeypatch.setattr(outages, "STALL_MS", inf)


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    return ready_made.migrate(tmp_path_factory.mktemp("template") / "site.db")


@pytest.fixture
def migrated_sqlite(sqlite_template, tmp_path):
    return shutil.copy(sqlite_template, tmp_path / "site.db")


@pytest.fixture
async def server(migrated_sqlite):
    """A server in this process, on SQLite, with no rate limits and no public league."""
    settings = Settings(db=migrated_sqlite, port=0, rate_limits=False, leagues=())
    async with running(settings) as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with Postgres(need(find_binaries(), "PostgreSQL")) as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    """The location of an empty database. A test that takes it runs once on each kind.

    A club's has its tables already.
    """
    for_club = "club" in request.fixturenames
    if request.param == "sqlite":
        return request.getfixturevalue("migrated_sqlite") if for_club else tmp_path / "site.db"
    postgres = request.getfixturevalue("postgres")
    return ready_made.migrated_postgres(postgres) if for_club else postgres.new_database()


@pytest.fixture
async def club(db):
    club = Club(db)
    await club.start()
    yield club
    faults = club.server.site.metrics.registry.get_sample_value("soliracer_faults_total")
    await club.stop()
    assert faults == 0

import pytest

from tests.support.process import ServerProcess


@pytest.fixture
def process(tmp_path):
    with ServerProcess(tmp_path / "site.db", "--no-rate-limits") as process:
        yield process

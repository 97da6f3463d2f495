import pytest

from tests.cups.evening import hurry_timers


@pytest.fixture(autouse=True)
def brisk_timers(monkeypatch):
    hurry_timers(monkeypatch)

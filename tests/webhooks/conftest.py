import pytest

from tests.cups.evening import hurry_timers
from tests.support.receiver import Receiver


@pytest.fixture
async def receiver():
    async with Receiver() as receiver:
        yield receiver


@pytest.fixture(autouse=True)
def brisk_timers(monkeypatch):
    hurry_timers(monkeypatch)

from dataclasses import replace

import pytest

from soliracer_server.app import server
from soliracer_server.webhooks.feature import WEBHOOKS
from tests.support.receiver import Receiver


@pytest.fixture
async def receiver():
    async with Receiver() as receiver:
        yield receiver


@pytest.fixture(autouse=True)
def brisk_courier(monkeypatch):
    brisk = replace(WEBHOOKS, timers=[timer._replace(interval_s=0.02) for timer in WEBHOOKS.timers])
    features = [brisk if feature is WEBHOOKS else feature for feature in server.FEATURES]
    monkeypatch.setattr(server, "FEATURES", features)

import pytest

from tests.support.club import Club


@pytest.fixture
async def club(db):
    club = Club(db)
    await club.start()
    yield club
    faults = club.server.site.metrics.registry.get_sample_value("soliracer_faults_total")
    await club.stop()
    assert faults == 0

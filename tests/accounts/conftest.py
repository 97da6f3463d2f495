import pytest

from tests.support.club import Club


@pytest.fixture
async def other(club, db):
    """A second server on PostgreSQL, and the same one on SQLite."""
    if not isinstance(db, str):
        yield club
        return
    second = Club(db)
    await second.start()
    yield second
    await second.stop()

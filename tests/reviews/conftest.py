import pytest

from tests.reviews.losing import hurry_reviews


@pytest.fixture(autouse=True)
def quick_reviews(monkeypatch):
    hurry_reviews(monkeypatch)

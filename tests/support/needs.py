"""Programs that some tests need."""

import os

import pytest


def need(found, what):
    """Skip on a machine that lacks `what`, except in CI, where that is a failure."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found

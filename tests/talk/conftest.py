from tests.accounts.conftest import other

__all__ = ["other"]

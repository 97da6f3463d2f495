from contextlib import AsyncExitStack

import pytest

from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from soliracer_server.core import limits
from soliracer_server.players import handlers as hello


@pytest.fixture
async def serve(tmp_path, monkeypatch):
    """Starts a server with its limits on. A name in capitals replaces that limit."""
    async with AsyncExitStack() as stack:

        async def serve(**changes):
            for name in [name for name in changes if name.isupper()]:
                monkeypatch.setattr(hello, name, changes[name], raising=False)
                monkeypatch.setattr(limits, name, changes.pop(name))
            settings = Settings(db=tmp_path / "site.db", port=0, leagues=(), **changes)
            return await stack.enter_async_context(running(settings))

        yield serve

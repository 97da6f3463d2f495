"""The queue of due work. Every wait here is an hour, so nothing comes by polling."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from soliracer_server.app import server as serving
from soliracer_server.core.chores import Chore
from soliracer_server.core.features import Feature
from soliracer_server.db.database import Unavailable
from tests.support.club import Club
from tests.support.watching import eventually

HOUR_MS = 3_600_000


class Work:
    def __init__(self):
        self.done_on, self.then = [], []

    async def __call__(self, site):
        self.done_on.append(site)
        return await self.then.pop(0)(site) if self.then else None

    async def is_done(self, times):
        await eventually(lambda: len(self.done_on) == times)


@pytest.fixture
def work(monkeypatch):
    feature = Feature(name="test", chores=[Chore("test", work := Work(), every_s=24 * 3600)])
    monkeypatch.setattr(serving, "FEATURES", (*serving.FEATURES, feature))
    return work


@pytest.fixture
async def start():
    async with AsyncExitStack() as stack:

        async def start(db):
            await (club := Club(db)).start()
            stack.push_async_callback(club.stop)
            return club, club.server.site

        yield start


async def test_a_chore_is_done_when_it_said_and_no_sooner(work, start, tmp_path):
    async def in_an_hour(site):
        return site.now() + HOUR_MS

    work.then.append(in_an_hour)
    club, site = await start(tmp_path / "site.db")
    await work.is_done(1)
    site.chores.wake("test", at=club.now + 2 * HOUR_MS)
    club.wait(3500)
    await asyncio.sleep(0.05)
    assert len(work.done_on) == 1
    club.wait(100)
    await work.is_done(2)
    club.wait(24 * 3600)
    await work.is_done(3)


async def test_it_is_done_again_if_woken_meanwhile_or_if_it_failed(work, start, tmp_path):
    async def be_woken(site):
        site.chores.wake("test")

    async def fail(site):
        raise Unavailable("locked")

    work.then += [be_woken, fail]
    await start(tmp_path / "site.db")
    await work.is_done(3)


async def test_a_commit_wakes_it_on_every_server_and_a_rollback_on_none(work, start, db):
    sites = [(await start(db))[1] for _ in range(2)]
    await work.is_done(2)

    async def wake(and_fail):
        async with sites[0].db.transaction() as tx:
            await sites[0].chores.wake_everywhere(tx, "test")
            assert not and_fail

    with pytest.raises(AssertionError):
        await wake(and_fail=True)
    for site in sites:
        await site.notices.deliver()
    assert len(work.done_on) == 2
    await wake(and_fail=False)
    await eventually(lambda: set(work.done_on[2:]) == set(sites))

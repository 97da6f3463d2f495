"""Receivers that fail, servers that die, and hosts that are not allowed."""

import random
from email.utils import formatdate

import pytest

from soliracer_server.cups import store as cups
from soliracer_server.db.database import Unavailable
from soliracer_server.webhooks import courier, limits, store
from soliracer_server.webhooks.courier import CLAIM_S, GRACE_S, LONGEST_RETRY_S
from tests.cups.evening import schedule
from tests.support.club import Club
from tests.support.process import ServerProcess
from tests.support.receiver import HANG, HANG_UP, SECRET, Receiver
from tests.support.watching import eventually
from tests.support.wire import Wire
from tests.webhooks.chat import DAY_S, at_rest, league_with_webhook, play_daily

ONLY_SQLITE = pytest.mark.parametrize("db", ["sqlite"], indirect=True)


@pytest.mark.slow
async def test_retries_wait_as_long_as_asked_and_end(club, receiver, monkeypatch):
    monkeypatch.setattr(limits, "WEBHOOK_TRIES", 6)
    ada, made = await league_with_webhook(club, receiver)
    league = made["league"]
    receiver.answer(500)
    receiver.answer(429, "Retry-After: 42500\r\n", '{"retry_after": 42.5}')
    receiver.answer(429, "Retry-After: 120\r\n", "rate_limited")
    in_500_s = formatdate(club.now / 1000 + 500, usegmt=True)
    receiver.answer(503, f"Retry-After: {in_500_s}\r\n")
    receiver.answer(429, "Retry-After: nan\r\n", "[" * 5000)
    receiver.answers.append(HANG_UP)
    await schedule(club, ada, league=league, starts_at=club.now + 600_000)
    await receiver.next()
    for tries, wait_s in enumerate((5, 42.5, 120, 332.5, 80), start=1):
        await at_rest(club, league)
        club.wait(wait_s - 0.25)
        await at_rest(club, league)
        assert len(receiver.received) == tries
        club.wait(0.25)
        await receiver.next()
    await ada.event("webhook", waiting=0, failure="The connection to the receiver broke.")
    assert len({post.body["id"] for post in receiver.received}) == 1


@pytest.mark.slow
@ONLY_SQLITE
async def test_the_organiser_is_told_why_a_test_failed(club, receiver, monkeypatch):
    ada, made = await league_with_webhook(club, receiver, service="discord")

    async def tested():
        club.wait(1)
        await ada.ok("test_webhook", league=made["league"])
        return await ada.event("webhook", lambda it: club.now in it.values(), waiting=0)

    async with Receiver() as elsewhere:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, elsewhere.host)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        await club.restart(webhook_hosts=[receiver.host, elsewhere.host])
        ada = await club.again(ada)
        receiver.answer(307, f"Location: {elsewhere.url}\r\n")
        assert "no redirect is followed" in (await tested())["failure"]
        assert (len(receiver.received), elsewhere.received) == (1, [])

    with monkeypatch.context() as patch:
        patch.setattr(limits, "WEBHOOK_ANSWER_S", 0.5)
        receiver.answers.append(HANG)
        assert "no answer" in (await tested())["failure"]
    receiver.answers.clear()

    receiver.answer(404, body=receiver.url)
    assert (await tested())["stopped"]
    cup = await schedule(club, ada, league=made["league"])

    async def is_announced():
        return (await cups.get(club.server.site.db, cup)).announced

    await eventually(is_announced)
    assert (await ada.ok("webhook", league=made["league"]))["waiting"] == 0
    assert (await tested()).items() >= {"stopped": False, "delivered_at": club.now}.items()
    assert SECRET not in str(ada.frames)

    await club.restart(webhook_hosts=[elsewhere.host])
    ada = await club.again(ada)
    assert "no longer allows" in (await tested())["failure"]
    await ada.ok("set_webhook", league=made["league"], url=elsewhere.url)
    assert "could not be reached" in (await tested())["failure"]
    assert (await ada.ok("remove_webhook", league=made["league"]))["host"] is None
    assert await ada.refused("test_webhook", league=made["league"]) == "not_found"


@ONLY_SQLITE
async def test_a_hold_can_be_lifted_and_slack_s_final_errors_stop_the_webhook(club, receiver):
    ada, made = await league_with_webhook(club, receiver, service="slack")

    async def answered(*answer):
        club.wait(1)
        receiver.answer(*answer)
        await ada.ok("test_webhook", league=made["league"])
        return await ada.event("webhook", failed_at=club.now, waiting=0)

    assert (await answered(429, "Retry-After: 1900\r\n"))["held_until"] == club.now + 1_900_000
    for status, error in [(403, "action_prohibited"), (403, "invalid_token"), (400, "no_service")]:
        shown = await answered(status, "", error)
        assert (shown["stopped"], shown["held_until"], error in shown["failure"]) == (
            True,
            None,
            True,
        )
    assert (await answered(403))["stopped"]
    assert not (await answered(400, "", "invalid_payload"))["stopped"]


@ONLY_SQLITE
async def test_a_full_disk_sends_nothing_twice(club, receiver, monkeypatch):
    ada, made = await league_with_webhook(club, receiver)
    refused = []

    async def full(*_):
        refused.append(club.now)
        raise Unavailable("the disk is full")

    monkeypatch.setattr(courier, "RECORD_AGAIN_S", 0.01)
    with monkeypatch.context() as disk:
        disk.setattr(store, "drop_post", full)
        await ada.ok("test_webhook", league=made["league"])
        await eventually(lambda: refused)
        club.wait(10 * CLAIM_S)
        await club.server.site.chores.run("webhooks")
        await eventually(lambda: refused.count(club.now) > 3)
    await ada.event("webhook", delivered_at=club.now, waiting=0)
    assert len(receiver.received) == 1


@pytest.mark.slow
async def test_a_post_under_way_holds_up_no_move_and_outlives_kill_9(db, receiver):
    receiver.answers.append(HANG)
    with ServerProcess(db, "--webhook-hosts", receiver.host.removeprefix("http://")) as process:
        ada = await Wire.open(process.ws_url, "Ada")
        league = (await ada.ok("create_league", name="Office", game="klondike"))["league"]
        await ada.ok("set_webhook", league=league, url=receiver.url)
        race = await ada.ok("create", game="klondike", countdown_s=0)
        await ada.ok("start", race=race["race"])
        starts_at = (await ada.event("board"))["ends_at"] - race["time_limit_s"] * 1000 + 500_000
        await ada.ok("create_cup", name="Thursday", league=league, starts_at=starts_at)
        first = await receiver.next()
        await ada.play(race["race"], ["d"])
        assert (await ada.ok("webhook", league=league))["failure"] is None
        process.kill()
        await ada.close()
        assert SECRET not in process.log

    club = Club(db)
    club.now = starts_at - 2 * CLAIM_S * 1000
    await club.start(webhook_hosts=[receiver.host])
    try:
        await at_rest(club, league)
        club.wait(GRACE_S)
        assert await receiver.next() == first
    finally:
        await club.stop()


async def test_two_servers_and_a_flaky_receiver_deliver_each_day_once(postgres, receiver):
    rng, url = random.Random(1), postgres.new_database()
    club, other = Club(url), Club(url)
    try:
        ada, made = await league_with_webhook(club, receiver)
        league, tries = made["league"], []
        await other.start(webhook_hosts=[receiver.host])
        for _ in range(4):
            code = await play_daily(club, league, {ada: 0})
            failures = rng.randint(0, 2)
            for _ in range(failures):
                receiver.answer(rng.choice((429, 500, 502)))
            for wait_s in (DAY_S, *[LONGEST_RETRY_S] * failures):
                other.now = club.now = club.now + wait_s * 1000
                await receiver.next()
                await at_rest(club, league)
                tries.append(code)
        assert [post.body["race"] for post in receiver.received] == tries
    finally:
        await club.stop()
        await other.stop()

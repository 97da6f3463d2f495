"""A league's evenings, with a flaky chat and a server that stops in the middle of posts."""

import random

import pytest

from soliracer_server.webhooks import store
from soliracer_server.webhooks.courier import CLAIM_S, GRACE_S
from tests.cups.evening import deal, schedule, score
from tests.support.receiver import HANG, HANG_UP, SECRET
from tests.webhooks.chat import at_rest, league_with_webhook

EVENINGS = 2


@pytest.mark.slow
async def test_the_chat_takes_each_result_once_and_as_the_table_has_it(club, receiver, caplog):
    rng = random.Random(0)
    faults = rng.sample([HANG, HANG_UP, 429, 503], 2 * EVENINGS)
    ada, made = await league_with_webhook(club, receiver)
    league, bo, tables = made["league"], await club.connect("Bo"), {}
    await bo.ok("join_league", league=league, link=made["invite_link"])

    async def post_through(fault, action):
        """The post that the receiver took, once it had failed that way."""
        nonlocal ada, bo
        if fault in (HANG, HANG_UP):
            receiver.answers.append(fault)
        else:
            receiver.answer(fault)
        await action
        failed = await receiver.next()
        if fault != HANG:
            await at_rest(club, league)
        if fault == HANG or rng.random() < 0.25:
            await club.restart(webhook_hosts=[receiver.host])
            ada, bo = await club.again(ada), await club.again(bo)
        club.wait(CLAIM_S)
        if fault == HANG:
            await at_rest(club, league)
            club.wait(GRACE_S)
        assert await receiver.next() == failed
        await at_rest(club, league)
        return failed.body

    for _ in range(EVENINGS):
        terms = {"format": rng.choice(("points", "knockout")), "starts_at": club.now + 600_000}
        scheduling = schedule(club, ada, ada, bo, league=league, rounds=1, **terms)
        cup = (await post_through(faults.pop(), scheduling))["cup"]
        race = (await ada.ok("start_cup", cup=cup))["race"]
        assert (await receiver.next()).body["event"] == "cup_moved"
        await at_rest(club, league)
        await deal(club, race, ada, bo)
        playing = score(race, {ada: rng.randint(0, 2), bo: rng.randint(0, 2)})
        tables[cup] = (await post_through(faults.pop(), playing))["standings"]

    for cup, posted in tables.items():
        shown = (await ada.ok("cup", cup=cup))["standings"]
        assert all(a.items() <= b.items() for a, b in zip(posted, shown, strict=True))
    assert await store.count_posts(club.server.site.db, league) == 0
    assert len(receiver.received) == 5 * EVENINGS
    assert len({post.body["id"] for post in receiver.received}) == 3 * EVENINGS
    assert SECRET not in caplog.text
    assert not [record for record in caplog.records if record.levelname == "ERROR"]

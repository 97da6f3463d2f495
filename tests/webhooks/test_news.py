"""What a league's chat hears, and who may set that up."""

import logging

import pytest

from soliracer_server.players import moderating
from soliracer_server.webhooks import store
from tests.cups.evening import play_round, schedule
from tests.support.receiver import SECRET
from tests.support.watching import eventually
from tests.support.wire import http_get
from tests.webhooks.chat import DAY_S, at_rest, league_with_webhook, play_daily


def rows(post, field):
    return [(row["rank"], row["name"], row[field]) for row in post["standings"]]


@pytest.mark.slow
async def test_the_chat_hears_of_a_test_a_cup_and_the_daily(club, receiver, caplog):
    caplog.set_level(logging.INFO)
    ada, made = await league_with_webhook(club, receiver, public_url="https://cards.test")
    league, bo = made["league"], await club.connect("Bo")
    await bo.ok("join_league", league=league, link=made["invite_link"])
    for request in ("webhook", "test_webhook", "remove_webhook"):
        assert await bo.refused(request, league=league) == "not_allowed"
    assert await bo.refused("set_webhook", league=league, url=receiver.url) == "not_allowed"

    await ada.ok("test_webhook", league=league)
    target, post = await receiver.next()
    assert (target, post["event"], post["league_name"]) == (f"/hooks/{SECRET}", "test", "Office")
    await ada.event("webhook", delivered_at=club.now, waiting=0, failure=None, host=receiver.host)

    cup = await schedule(club, ada, ada, bo, league=league, rounds=1)
    post = (await receiver.next()).body
    assert (post["event"], post["url"]) == ("cup_starting", f"https://cards.test/c/{cup}")
    await at_rest(club, league)
    await play_round(club, ada, cup, 1, {ada: 1, bo: 2})
    post = (await receiver.next()).body
    assert (post["event"], post["winner_count"]) == ("cup_finished", 1)
    assert [row[:2] for row in rows(post, "points")] == [(1, "Bo"), (2, "Ada")]

    await play_daily(club, league, {ada: 2, bo: 0})
    await at_rest(club, league)
    receiver.answer(503)
    club.wait(DAY_S)
    post = (await receiver.next()).body
    assert (post["day"], rows(post, "score")) == ("2026-03-10", [(1, "Ada", 2), (2, "Bo", 0)])
    await at_rest(club, league)

    # A waiting post holds no name, and a day that nobody played is no news.
    await moderating.erase(club.server.site, bo.player)
    await club.stock_known_deals()
    unplayed = (await ada.patiently("daily", league=league))["race"]
    club.wait(5)
    assert rows((await receiver.next()).body, "score")[1][1] == "Erased player"
    await at_rest(club, league)
    club.wait(DAY_S)
    await ada.event("race", race=unplayed, state="finished")
    await at_rest(club, league)
    assert len(receiver.received) == 5

    metrics = (await http_get(f"{club.server.url}/metrics"))[2].decode()
    assert 'soliracer_webhook_tries_total{outcome="delivered"} 4.0' in metrics
    assert "answered 503" in caplog.text
    assert SECRET not in "".join([caplog.text, metrics, *map(str, ada.frames + bo.frames)])
    assert not [event for event in bo.events if event["type"] == "webhook"]


async def test_the_chat_is_told_when_an_announced_cup_moves_or_is_cancelled(club, receiver):
    ada, made = await league_with_webhook(club, receiver, service="discord")

    async def heard():
        text = (await receiver.next()).body["content"]
        await at_rest(club, made["league"])
        return text.removeprefix("`Office`, Klondike: `Thursday` ")

    cup = await schedule(club, ada, league=made["league"], starts_at=club.now + 7_200_000)
    await ada.ok("update_cup", cup=cup, starts_at=club.now + 540_000)
    assert await heard() == "starts Tue 10 Mar 2026, 12:09 (UTC)."
    await ada.ok("update_cup", cup=cup, starts_at=club.now + 120_000)
    assert await heard() == "has moved, and now starts Tue 10 Mar 2026, 12:02 (UTC)."
    await ada.ok("update_cup", cup=cup, starts_at=club.now + 3_600_000)
    assert await heard() == "has moved, and now starts Tue 10 Mar 2026, 13:00 (UTC)."
    await ada.ok("cancel_cup", cup=cup)
    assert "is cancelled, since an organiser" in await heard()


@pytest.mark.slow
async def test_an_ended_league_posts_its_last_result_and_forgets_the_address(club, receiver):
    ada, made = await league_with_webhook(club, receiver)
    league = made["league"]
    await play_daily(club, league, {ada: 1})
    receiver.answer(503)
    await schedule(club, ada, ada, league=league)
    await receiver.next()
    await at_rest(club, league)
    await ada.ok("end_league", league=league)
    club.wait(DAY_S)
    assert (await receiver.next()).body["event"] == "daily_finished"

    async def is_forgotten():
        return await store.get(club.server.site.db, league) is None

    await eventually(is_forgotten)
    # The cup was cancelled with the league, so its announcement was not tried again.
    assert len(receiver.received) == 2
    assert await ada.refused("set_webhook", league=league, url=receiver.url) == "not_allowed"


async def test_links_carry_the_tunnel_by_which_the_organiser_came(club, receiver):
    ada, made = await league_with_webhook(club, receiver)
    league, port = made["league"], club.server.url.rpartition(":")[2]
    away = await club.connect(additional_headers={"X-Forwarded-Proto": "https"})
    await away.ok("hello", protocol=1, token=ada.token)
    await away.ok("set_webhook", league=league, url=receiver.url)
    await ada.ok("test_webhook", league=league)
    assert (await receiver.next()).body["url"] == f"https://127.0.0.1:{port}/l/{league}"

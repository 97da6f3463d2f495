"""A league's feed and a cup's file, as a calendar app reads them."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from icalendar import Calendar

from soliracer_server.calendars import limits
from tests.support.club import at
from tests.support.wire import http_get

NAME = "Thé; night, \\ \\N" + "🂡" * 30


async def events(url):
    status, headers, body = await http_get(url)
    assert (status, headers["Content-Type"]) == (200, "text/calendar; charset=utf-8")
    assert max(map(len, body.split(b"\r\n"))) <= 75
    calendar = Calendar.from_ical(body)
    assert calendar.subcomponents, "RFC 5545 allows no empty calendar"
    return calendar.walk("VEVENT")


def starts(found):
    return [int(event.start.timestamp() * 1000) for event in found]


async def test_a_feed_follows_a_series_through_a_clock_change_and_cancellations(club, monkeypatch):
    await club.restart(public_url="https://cards.test")
    ada = await club.connect("Ada")
    league = await ada.ok(
        "create_league", name="A, b; c\\d", game="klondike", time_zone="Europe/London"
    )
    api, key = f"{club.server.url}/api", f"?link={league['view_link']}"
    feed = f"{api}/leagues/{league['league']}/calendar.ics"
    assert await events(feed + key) == []

    terms = {"league": league["league"], "rounds": 2, "time_limit_s": 600, "repeat": "weekly"}
    cup = (await ada.ok("create_cup", name=NAME, starts_at=at("2026-03-19T19:30Z"), **terms))["cup"]
    file = f"{api}/cups/{cup}/calendar.ics"
    for url in (feed, file, f"{feed}?link={league['invite_link']}"):
        assert (await http_get(url))[0] == 403
    found = await events(feed + key)
    assert starts(found)[1:3] == [at("2026-03-26T19:30Z"), at("2026-04-02T18:30Z")]
    london = ZoneInfo("Europe/London")
    assert [f"{it.start.astimezone(london):%a %H:%M}" for it in found] == ["Thu 19:30"] * 12
    assert len({event["uid"] for event in found}) == 12
    [single] = await events(file + key)
    assert single == found[0]
    assert single["url"] == f"https://cards.test/c/{cup}"
    lines = (await http_get(feed + key))[2].decode().replace("\r\n ", "").split("\r\n")
    escaped = [
        r"NAME:A\, b\; c\\d",
        r"X-WR-CALNAME:A\, b\; c\\d",
        r"SUMMARY:Thé\; night\, \\ \\N" + "🂡" * 30,
    ]
    assert set(escaped) <= set(lines)
    club.wait(60)
    assert await events(feed + key) == found
    assert single.end - single.start == timedelta(minutes=21)

    following = (await ada.ok("cancel_cup", cup=cup))["next_cup"]
    after = await events(feed + key)
    assert starts(after) == starts(found)
    assert [event["status"] for event in after[:2]] == ["CANCELLED", "CONFIRMED"]
    for before, now in zip(found, after, strict=True):
        assert now["uid"] == before["uid"]
        assert now["sequence"] > before["sequence"]
        assert now["dtstamp"].dt > before["dtstamp"].dt

    monkeypatch.setattr(limits, "FEED_EVENTS", 3)
    assert starts(await events(feed + key)) == starts(found)[:3]
    await ada.ok("stop_series", cup=following)
    assert starts(await events(feed + key)) == starts(found)[:2]
    await ada.ok("replace_link", league=league["league"], which="view")
    assert (await http_get(feed + key))[0] == 403

    public = await ada.ok("create_cup", name="Open", starts_at=club.now + 60_000)
    assert starts(await events(f"{api}/cups/{public['cup']}/calendar.ics")) == [club.now + 60_000]
    assert (await http_get(f"{api}/cups/nothing/calendar.ics"))[0] == 404

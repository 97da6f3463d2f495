"""A notice about one race or player is read only where its topic is held."""

import pytest

from soliracer_server.db.database import fetch_count
from soliracer_server.db.postgres_connection import PostgresConnection
from tests.support.club import Club


@pytest.fixture
async def clubs(postgres, monkeypatch):
    """Two servers that never read everything again by themselves."""
    monkeypatch.setattr("soliracer_server.db.postgres.HEAL_INTERVAL_S", 3600)
    url = postgres.new_database()
    clubs = Club(url), Club(url)
    for club in clubs:
        await club.start()
    yield clubs
    for club in clubs:
        await club.stop()


async def catch_up(club):
    for chore in ("presence", "gossip", "topic notices"):
        await club.server.site.chores.run(chore)


async def test_a_line_reaches_only_the_holders_once_and_in_order(clubs, monkeypatch):
    home, away = clubs
    site, told, gossip = away.server.site, [], PostgresConnection.gossip

    async def eavesdrop(tx, servers, word):
        told.extend(servers)
        await gossip(tx, servers, word)

    async def lose(*_):
        pass

    async def hears(text):
        assert (await bo.event("said"))["text"] == text

    monkeypatch.setattr(PostgresConnection, "gossip", eavesdrop)
    ada, bo = await home.connect("Ada"), await away.connect("Bo")
    code = await home.lobby(ada)
    await ada.ok("say", race=code, text="Before Bo came")
    await ada.event("said")
    assert told == []

    async with site.chores._entries["presence"].doing:
        await bo.ok("watch", race=code)
        await ada.ok("say", race=code, text="Before the home knew")
    await hears("Before the home knew")
    await catch_up(away)
    await ada.ok("say", race=code, text="Told")
    await hears("Told")
    assert told == [site.db.server]

    monkeypatch.setattr(PostgresConnection, "gossip", lose)
    for text in ("Lost", "Lost too"):
        await ada.ok("say", race=code, text=text)
    site.db._may_have_missed = True
    await hears("Lost")
    await hears("Lost too")
    site.db._may_have_missed = True
    await catch_up(away)
    await bo.ok("say", race=code, text="Nothing came twice")
    await hears("Nothing came twice")
    assert await fetch_count(site.db, "SELECT count(*) FROM notices") == 0


async def test_an_invitation_is_no_news_to_the_whole_site(clubs):
    home, away = clubs
    ada, bo = await home.connect("Ada"), await away.connect("Bo")
    code = await home.lobby(ada)
    for club in clubs:
        await catch_up(club)
    await ada.ok("invite", race=code, player=bo.player)
    await bo.event("invited", race=code)
    await bo.ok("decline", race=code)
    await ada.event("declined", race=code)
    assert await fetch_count(home.server.site.db, "SELECT count(*) FROM notices") == 0

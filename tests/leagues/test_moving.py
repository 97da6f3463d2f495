"""A member's place goes to their new identity, within one league."""

import json

import pytest

from soliracer_engine import read_record, verify_record
from soliracer_server.leagues import seasons
from soliracer_server.players import moderating
from tests.leagues.running import DAY_S, found, play_today


@pytest.mark.slow
async def test_place_season_and_streak_move_and_nothing_else_does(club, monkeypatch):
    monkeypatch.setattr(seasons, "LARGE_TABLE", 0)
    ada, old, new, newer = await club.players("Ada", "Old", "New", "Newer")
    league, other = await found(club, ada, old, new, newer), await found(club, ada, old)
    name, link = league["league"], f"?link={league['view_link']}"
    await ada.ok("set_organiser", league=name, player=old.player)
    await play_today(old, other, 1)
    codes = []
    # On the second day the new identity does best, but has seen the deal.
    for day in ([(old, 3), (ada, 2)], [(old, 1), (new, 3), (ada, 2)]):
        for player, score in day:
            code = await play_today(player, league, score)
            club.wait(1)
        codes.append(code)
        club.wait(DAY_S)
        await ada.event("race", race=code, state="finished")
    today = (await old.ok("daily", league=name))["race"]
    await old.ok("start", race=today)
    records = [await club.record(code, link) for code in codes]

    async def season(league=name):
        rows = (await ada.ok("season", league=league))["standings"]
        return {row["name"]: (row["points"], row["days"]) for row in rows}

    assert await season() == {"Old": (100, 2), "New": (100, 1), "Ada": (50, 2)}
    for _ in range(2):
        await ada.ok("move_member", league=name, player=old.player, to=new.player)
    await old.event("board", race=today, status="resigned")
    assert await season() == {"New": (100, 2), "Ada": (50, 2)}
    shown = await new.ok("league", league=name)
    assert (shown["streak"], shown["tournament"]["played_as"]) == (3, old.player)
    assert set(shown["organisers"]) == {ada.player, new.player}
    assert "earlier identity" in (await new.ask("start", race=today))["message"]
    assert (await old.ok("league_place", league=name))["place"] == "moved"
    assert (
        await old.refused("join_league", league=name, link=league["invite_link"]) == "not_allowed"
    )

    assert await season(other["league"]) == {"Old": (50, 1)}
    assert await new.refused("league", league=other["league"]) == "not_allowed"
    assert [len((await wire.ok("history"))["races"]) for wire in (old, new)] == [4, 1]
    assert [await club.record(code, link) for code in codes] == records
    for record in records:
        assert verify_record(read_record(json.dumps(record).encode())).missing_players == 0

    await new.ok("move_member", league=name, player=new.player, to=newer.player)
    await club.restart()
    ada = await club.again(ada)
    assert await season() == {"Newer": (100, 2), "Ada": (50, 2)}
    await moderating.erase(club.server.site, old.player)
    assert await season() == {"Erased player": (100, 2), "Ada": (50, 2)}


async def test_a_place_moves_only_to_one_who_has_asked_and_can_move_back(club):
    ada, bob, new, stranger = await club.players("Ada", "Bob", "New", "Stranger")
    bot = await club.connect("Bot", bot=True)
    league = await found(club, ada, bob, bot)
    name = league["league"]
    await play_today(bob, league, 1)
    await ada.ok("update_league", league=name, approval=True)
    await new.ok("join_league", league=name, link=league["invite_link"])
    move = {"league": name, "player": bob.player}
    assert await bob.refused("move_member", **move, to=new.player) == "not_allowed"
    for to, code in [(stranger, "not_found"), (bot, "not_allowed"), (bob, "bad_message")]:
        assert await ada.refused("move_member", **move, to=to.player) == code

    await ada.ok("move_member", **move, to=new.player)
    await ada.ok("set_member", **move, membership="member")

    async def streaks():
        return [(await wire.ok("league", league=name))["streak"] for wire in (bob, new)]

    assert await streaks() == [0, 1]
    await ada.ok("move_member", league=name, player=new.player, to=bob.player)
    await ada.ok("set_member", league=name, player=new.player, membership="member")
    assert await streaks() == [1, 0]

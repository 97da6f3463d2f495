import pytest
from msgspec.structs import replace

from soliracer_server.deals import store as deals
from soliracer_server.races.store import attempts


@pytest.fixture
async def ada(club):
    return await club.connect("Ada")


async def test_a_refused_create_uses_up_no_winnable_deal(club, ada, monkeypatch):
    site = club.server.site
    await club.stock_known_deals(5)
    monkeypatch.setattr(site, "limits", replace(site.limits, races_per_player=0))
    assert await ada.refused("create", game="klondike", winnable=True) == "full"
    assert list((await deals.counts(site.db)).values()) == [5]


async def test_a_refusal_blames_the_wrong_value_and_not_a_null(ada):
    assert "time_limit_s" in (await ada.ask("create", mode=None, time_limit_s=0))["message"]


async def test_only_a_fair_race_can_be_rated_and_only_a_live_one_shows_boards(ada):
    unfair = {"seed": "known"}, {"grade": "easy"}, {"mode": "open"}, {"options": {"undo": False}}
    for terms in unfair:
        assert await ada.refused("create", rated=True, **terms) == "bad_message"
    assert await ada.refused("create", mode="open", show_boards_s=0) == "bad_message"
    race = await ada.ok(
        "create", rated=True, show_boards_s=5, time_limit_s=5, options={"undo": True}
    )
    assert (race["rated"], race["show_boards_s"]) == (True, 5)


async def test_a_rated_race_stores_who_was_sent_its_deal(club, ada):
    bo = await club.connect("Bo")
    code = await club.lobby(ada, bo, seed=None, rated=True)
    await bo.ok("unwatch", race=code)
    await ada.ok("start", race=code)

    async def dealt():
        db = club.server.site.db
        return [(await attempts.get(db, code, each.player)).dealt for each in (ada, bo)]

    await ada.event("board")
    assert await dealt() == [True, False]
    await bo.ok("join", race=code)
    assert await dealt() == [True, True]


async def test_house_bots_of_one_level_have_names_of_their_own(club, ada):
    code = await club.lobby(ada, play=False)
    for _ in range(3):
        rows = (await ada.ok("add_bot", race=code, level="easy"))["standings"]
    assert [row["name"] for row in rows] == ["Easy Bot", "Easy Bot 2", "Easy Bot 3"]

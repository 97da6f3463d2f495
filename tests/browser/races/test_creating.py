"""The deal and the closing time that a new race gets."""

from playwright.async_api import expect

from soliracer_server.deals import limits
from soliracer_server.deals.turns import Turns
from tests.browser.visitor import ONE_BROWSER

pytestmark = ONE_BROWSER


async def test_a_race_is_winnable_unless_the_host_says_otherwise(server, visit, wire):
    ada, other = await visit(server.url), await wire(server, "Ben")
    await ada.host("Ada", "klondike")
    assert (await other.ok("watch", race=ada.code))["winnable"]

    await ada.follow("Soliracer")
    await ada.press("Start a race")
    await ada.page.get_by_label("known to be winnable").uncheck()
    await ada.press("Open the lobby")
    await ada.link()
    assert not (await other.ok("watch", race=ada.code))["winnable"]

    await ada.follow("Soliracer")
    await ada.press("On the clock")
    await ada.press("Practise now")
    await ada.press("Start the clock")
    await ada.settled()
    assert (await other.ok("watch", race=ada.code))["winnable"]


async def test_with_no_winnable_deal_ready_an_unfiltered_one_is_offered(
    server, visit, wire, monkeypatch
):
    monkeypatch.setattr(limits, "CPU_S_PER_TURN", 0)
    ada = await visit(server.url)
    await ada.press("Start a race")
    await ada.page.get_by_text("House rules").click()
    await ada.page.get_by_label("Draw").select_option("3")
    await ada.give_name("Ada")
    await ada.sees("No winnable deal is ready")
    await ada.press("Take an unfiltered deal")
    await ada.link()
    await expect(ada.page.get_by_role("dialog")).to_have_count(0)

    device = await wire(server, token=await ada.token())
    assert [race["race"] for race in (await device.ok("history"))["races"]] == [ada.code]
    assert not (await device.ok("watch", race=ada.code))["winnable"]


async def test_rules_with_no_winnable_deal_are_not_asked_for_again(server, visit, monkeypatch):
    monkeypatch.setattr(limits, "CPU_S_PER_TURN", 0)
    monkeypatch.setattr(Turns, "is_hopeless", lambda turns, rules: True)
    ada = await visit()
    sent = ada.requests()
    await ada.page.clock.install()
    await ada.page.goto(server.url)
    await ada.press("Choose clock and rules")
    await ada.page.get_by_label("Relaxed").check()
    await ada.page.get_by_text("House rules").click()
    await ada.page.get_by_label("Draw").select_option("3")
    await ada.press("Deal")
    await ada.sees("No win was found")
    await ada.page.clock.fast_forward(5000)
    await ada.press("Take an unfiltered deal")
    await ada.sees("0 moves")
    assert [it["winnable"] for it in sent if it["type"] == "create"] == [True, False]


async def test_a_challenge_closes_when_its_form_said(server, clock, visit):
    ada = await visit(timezone_id="UTC")
    await ada.page.clock.install()
    await ada.page.goto(server.url)
    await ada.press("Set a challenge")
    await expect(ada.page.get_by_label("Open until")).to_contain_text("14 Mar, 23:59")
    await ada.page.get_by_label("known to be winnable").uncheck()
    clock.offset += 300_000
    await ada.page.clock.fast_forward("05:00")
    await ada.give_name("Ada")
    await expect(ada.page.locator(".chips")).to_contain_text("14 Mar, 23:59")

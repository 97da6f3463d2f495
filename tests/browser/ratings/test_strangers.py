"""Somebody to play, and a standing among them."""

from playwright.async_api import expect

from soliracer_engine import rules_for
from soliracer_server.core import limits
from soliracer_server.deals import store as deals
from soliracer_server.races import lifecycle
from soliracer_server.ratings import store as ratings
from tests.browser.visitor import ONE_BROWSER, PHONE
from tests.support.vectors import WINS

pytestmark = ONE_BROWSER


async def stock_deals(server):
    """Enough that the solver has nothing to do."""
    async with server.site.db.transaction() as tx:
        for game in ["forty-thieves-3", "klondike"] * 6:
            win = WINS[game]
            await deals.add(tx, rules_for(game), win["seed"], " ".join(win["moves"]))


async def test_a_newcomer_on_an_empty_site_earns_a_rating(server, visit, wire, clock, monkeypatch):
    monkeypatch.setattr(lifecycle, "DEFAULT_COUNTDOWN_S", 0)
    await stock_deals(server)
    ada = await visit(server.url, **PHONE)
    await expect(ada.button("Quick race")).to_be_visible()
    await expect(ada.page.get_by_role("link", name="Ladder")).to_have_count(0)
    await ada.press("Quick race")
    await ada.give_name("Ada")
    await ada.sees("Looking for an opponent")
    await ada.page.get_by_label("Game", exact=True).select_option("klondike")
    await expect(ada.page.get_by_role("heading", level=1)).to_contain_text("Klondike")
    await ada.audit()
    clock.offset += 15_000
    await ada.settled()
    await ada.resign()
    await ada.sees("Your rating")
    await expect(ada.page.locator(".podium")).to_contain_text("(−")
    await expect(ada.page.get_by_text("Leaving out bots")).to_be_hidden()
    await ada.audit()
    results = ada.page.url

    await ada.page.goto(server.url)
    await ada.follow("Ladder")
    await ada.sees("is provisional")
    await ada.audit()
    await ada.press("Bots")
    await ada.sees("Nobody is rated here yet")
    await ada.page.reload()
    await ada.sees("Nobody is rated here yet")
    await ada.press("People")
    await ada.page.locator(".ranking").get_by_role("link", name="Ada").click()
    await ada.sees("more races against house bots")
    await ada.audit()
    await ada.follow("Replay")
    await expect(ada.page.locator(".felt")).to_be_visible()

    await ada.page.goto(results)
    await ada.press("Race again")
    await ada.sees("Looking for an opponent")
    clock.offset += limits.LOBBY_S * 1000
    await ada.sees("no rating has changed")
    await ada.press("Find a race")
    await ada.sees("Looking for an opponent")

    # Whoever leaves the lobby's screen gives up the seat.
    watcher, code = await wire(server, "Watcher"), ada.code
    await watcher.ok("watch", race=code)
    await ada.follow("History")
    await watcher.event("race", race=code, ended_by="expiry")


async def test_a_challenge_can_be_declined_and_a_standing_bot_invited(server, visit, wire):
    await stock_deals(server)
    robot = await wire(server, "Robo", bot=True)
    await robot.ok("stand")
    ada = await visit(server.url)
    await ada.press("Start a race")
    await ada.page.get_by_label("Rated").check()
    await ada.page.get_by_label("known to be winnable").uncheck()
    await ada.give_name("Ada")
    await ada.press("Invite Robo")
    await robot.event("invited", race=ada.code, name="Ada")
    assert (await robot.ok("join", race=ada.code))["rated"]
    await expect(ada.button("Invite Robo")).to_be_hidden()

    bob = await wire(server, "Bob")
    ada_id = (await wire(server, token=await ada.token())).player
    for answer in ("Decline", "Join"):
        code = (await bob.ok("create", rated=True))["race"]
        await bob.ok("invite", race=code, player=ada_id)
        notice = ada.page.locator("#invitation")
        await expect(notice).to_contain_text("Bob invites you to a rated race")
        await ada.press(answer)
    await bob.event("declined", player=ada_id)
    await bob.event("standings", race=code, player_count=2)

    async with server.site.db.transaction() as tx:
        await ratings.lock(tx, "klondike", {bob.player: False})
    await ada.page.locator(".seats").get_by_role("link", name="Bob").click()
    await ada.sees("You have not raced each other yet")
    await ada.press("Challenge")
    invited = await bob.event("invited", by=ada_id, game="klondike", rated=True)
    assert (await bob.ok("join", race=invited["race"]))["time_limit_s"] == 300

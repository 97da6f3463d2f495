"""From the link to the podium and the rematch."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from soliracer_server.core import limits
from tests.browser.visitor import ONE_BROWSER, PHONE, known
from tests.support.vectors import WINS

pytestmark = ONE_BROWSER


@pytest.mark.parametrize("game", ["forty-thieves-3", "triple-left"])
async def test_two_friends_race_to_the_podium_and_a_rematch(server, visit, game):
    home_network = server.url.replace("127.0.0.1", "cards.test")
    host = await visit(home_network)
    link = await host.host("Ada", game, WINS[game]["seed"])
    assert link == f"{home_network}/r/{host.code}"
    assert not await host.page.evaluate("isSecureContext")
    await host.press("Copy")
    await host.sees("Copied")
    await expect(host.page.locator(".qr")).not_to_have_js_property("naturalWidth", 0)

    friend = await visit(link, **PHONE)
    await friend.give_name("Ben")
    await friend.press("I'm ready")
    await expect(host.page.locator(".seats li", has_text="Ben")).to_have_text("BenReady")
    await host.press("Start the race")
    await expect(friend.page.get_by_role("log")).to_contain_text("The race is about to start")

    for visitor, played in ((host, 14), (friend, 2)):
        await visitor.settled()
        await visitor.type_moves(WINS[game]["moves"][:played])
        await visitor.shows(known(game, played))
    best = known(game, 14).view.score
    await expect(friend.page.locator(".rivals li", has_text="Ada").locator("b")).to_have_text(
        str(best)
    )
    await friend.resign()
    await friend.sees("You are 2nd so far")
    await host.resign()

    await host.sees("You won")
    await friend.sees("You came 2nd")
    await expect(friend.page.locator(".podium bdi")).to_have_text(["Ada", "Ben"])
    await expect(friend.page.locator(".chart")).to_have_accessible_name(re.compile(f"Ada: {best}"))
    first = host.code
    await host.follow("Replay Ada's game")
    await host.sees("The deal.")
    await friend.press("Rematch")
    for visitor in (host, friend):
        await expect(visitor.page.locator(".seats bdi")).to_have_count(2)
    assert host.code == friend.code != first
    await friend.press("Start the race")
    await host.settled()


async def test_send_all_plays_every_card_that_can_go_up(seated):
    played = WINS["klondike"]["moves"].index(next(filter(goes_up, WINS["klondike"]["moves"])))
    ada, position = await seated("klondike", played), known("klondike", played)
    await ada.press("Send all")
    while move := next(filter(goes_up, position.legal_moves()), None):
        position = position.play(move)
    await ada.shows(position)


def goes_up(move):
    return move.endswith("-f")


async def test_a_known_deal_is_won_and_can_be_replayed(server, visit):
    game, moves = "klondike", WINS["klondike"]["moves"]
    ada = await visit(server.url)
    await ada.practise(game, WINS[game]["seed"])
    await ada.type_moves(moves[:-5])
    await ada.sees("You cleared the board")

    await ada.page.get_by_text("Fair play and more").click()
    record = json.loads(await ada.download("Record"))
    assert record["players"][0]["status"] == "won"
    await expect(ada.page.locator(".commitment")).to_have_text(record["commitment"])

    await ada.follow("History")
    await ada.follow("52/52")
    await ada.follow("Replay")
    await ada.page.get_by_label("Move", exact=True).fill("90")
    await ada.shows(known(game, 90))
    await ada.press("Back")
    await ada.shows(known(game, 89))
    await ada.audit()

    await ada.follow("Leave the board")
    await ada.press("Practise this deal")
    await ada.shows(known(game))


async def test_somebody_alone_races_a_house_bot(server, clock, visit):
    ada = await visit(server.url)
    await ada.host("Ada", "klondike", WINS["klondike"]["seed"])
    await ada.press("Medium bot")
    await expect(ada.page.locator(".seats .tag", has_text="bot")).to_have_count(1)
    await ada.press("Start the race")
    await ada.settled()
    bots_score = ada.page.locator(".rivals li", has_text="Medium").locator("b")
    # The bot keeps a human pace by the server's clock.
    for _ in range(60):
        if await bots_score.text_content() == "0":
            clock.offset += 4000
            await asyncio.sleep(0.3)
    await expect(bots_score).to_have_text(re.compile("[1-9]"))
    await ada.resign()
    await ada.sees("You came 2nd")
    await ada.press("Bots")
    await expect(ada.page.locator(".ranking bdi")).to_have_text([re.compile("Medium")])


async def test_a_link_that_leads_nowhere_offers_the_next_step(server, visit, wire, monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS_PER_LIVE_RACE", 1)
    host = await wire(server, "Ada")
    game = "forty-thieves-3"
    code = (await host.ok("create", seed=WINS[game]["seed"], countdown_s=0))["race"]
    late = await visit(f"{server.url}/r/NOSUCH")
    await late.sees("No such race")
    await late.page.get_by_label("Have a code?").fill(f" {code.lower()}. ")
    await late.press("Join")
    await late.give_name("Ben")
    await late.sees("This race is full")
    await late.follow("Watch it")
    await late.sees("1 player")

    await host.ok("start", race=code)
    await late.sees("This race has already started")
    await late.sees("No card has reached a foundation")
    await host.play(code, WINS[game]["moves"][:2])
    await expect(late.page.locator(".ranking td.score")).to_have_text("2")
    await expect(late.page.locator(".chart")).to_have_accessible_name(re.compile("Ada: 2"))

    await host.ok("resign", race=code)
    rematch = (await host.ok("rematch", race=code))["race"]
    await late.page.wait_for_url(f"**/r/{rematch}#watch")


async def test_a_listed_challenge_is_played_against_the_leaders_ghost(server, visit, wire):
    game = "forty-thieves-3"
    leader = await wire(server, "Ada")
    terms = {"mode": "open", "listed": True, "tiebreak": "moves", "seed": WINS[game]["seed"]}
    race = await leader.ok("create", **terms)
    for rival, played in ((leader, 2), (await wire(server, "Robot", bot=True), 30)):
        await rival.ok("start", race=race["race"])
        await rival.play(race["race"], WINS[game]["moves"][:played])

    ben = await visit(server.url)
    await ben.follow("hosted by Ada")
    await expect(ben.page.locator(".commitment")).to_have_text(race["commitment"])
    await ben.press("Start my attempt")
    await ben.give_name("Ben")
    await expect(ben.page.locator(".rivals .ghost")).to_have_text("AdaGhost2")
    await ben.resign()
    await ben.sees("Leaving out bots, you are 2nd")
    await expect(ben.page.locator("tr", has_text="Ada").locator(".tiebreak")).to_have_text("2")
    share = ben.page.get_by_role("textbox", name="Your result")
    await expect(share).to_have_value(re.compile("0/156 .* rank 3 of 3"))
    await (await wire(server, "Cy")).ok("start", race=race["race"])
    await expect(share).to_have_value(re.compile("rank 3 of 4"))


async def test_the_clock_ends_a_race_and_a_rematch_can_turn_a_player_away(server, visit, wire):
    host = await wire(server, "Ada")
    code = (await host.ok("create", game="klondike", time_limit_s=1, countdown_s=0))["race"]
    ben = await visit(f"{server.url}/r/{code}")
    await ben.give_name("Ben")
    await ben.sees("2 players")
    await host.ok("start", race=code)
    await ben.sees("You tied for 1st")
    await ben.sees("Time ran out")
    await expect(ben.page.locator(".ranking td.status")).to_have_text(["Out of time"] * 2)

    rematch = (await host.ok("rematch", race=code))["race"]
    await expect(ben.button("I'm ready")).to_be_visible()
    player = await ben.page.locator(".seats li", has_text="Ben").get_attribute("data-player")
    await host.ok("kick", race=rematch, player=player)
    await ben.sees("The host has removed you")
    await ben.follow("History")
    await ben.sees("first place shared by 2")

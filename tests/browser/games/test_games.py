"""Choosing a game and its house rules, and playing each family of games."""

import random

from playwright.async_api import expect

from soliracer_engine import GAMES, deal
from tests.board.fingers import inputs_for
from tests.browser.visitor import ONE_BROWSER, PHONE
from tests.support.vectors import playout

pytestmark = ONE_BROWSER


async def test_house_rules_are_shown_as_they_change_and_then_played(server, visit):
    ada = await visit(server.url, **PHONE)
    page, dialog = ada.page, ada.page.get_by_role("dialog")
    game = dialog.get_by_label("Game", exact=True)
    await ada.press("Choose clock and rules")
    await expect(game.locator("option")).to_have_count(9)
    await expect(game).to_have_value("forty-thieves-3")
    await ada.choose_game("spider-2")
    await page.reload()
    await ada.press("Choose clock and rules")
    await expect(dialog.get_by_role("radio", name="Spider (2 suits)")).to_be_checked()

    await ada.choose_game("klondike")
    await page.get_by_text("House rules").click()
    await page.get_by_label("Rules", exact=True).select_option(label="Baker's Game")
    await expect(game).to_have_value("freecell")
    await ada.sees("Build the piles down in the same suit")
    await expect(page.locator(".layout > .up")).to_have_count(52)
    await page.get_by_label("Cards in each pile").fill("30, 30")
    await ada.sees("the piles take 60 cards")
    await page.get_by_label("Cards in each pile").fill(" 7,7 7 7  6 6 6 6")
    await page.get_by_label("Free cells").select_option("2")
    await ada.sees("Each of the 2 cells")
    await ada.audit()

    await page.get_by_label("Deal number").fill("six")
    await ada.press("Deal")
    await ada.sees("A deal number is a whole number")
    await page.get_by_label("Deal number").fill("#617")
    await ada.press("Deal")
    await ada.press("Start the clock")
    position = deal("freecell", "617", {"builds": "same-suit", "cells": 2})
    await ada.shows(position)
    await page.keyboard.type("1c2c3c")
    await ada.sees("No cell is empty")
    await ada.shows(position.play("t1-c1").play("t2-c2"))
    await ada.press("Help")
    await ada.sees("Each of the 2 cells")


async def test_each_family_is_played_by_hand_and_replayed(server, visit, wire):
    device, ada = await wire(server, "Ada"), await visit(**PHONE)
    await ada.remember(device.token)
    for game in ("spider-2", "tripeaks", "pyramid"):
        race = (await device.ok("create", game=game, seed="617", countdown_s=0))["race"]
        await device.ok("start", race=race)
        await ada.page.goto(f"{server.url}/r/{race}")
        await ada.settled()
        (_, before), *steps = playout(GAMES[game], "617", random.Random(1), 6)
        for move, after in steps:
            for kind, pile, index, target in inputs_for(before, move, "drags"):
                if kind == "drag":
                    await ada.drag(pile, target, index)
                else:
                    await ada.page.keyboard.press("u" if kind == "undo" else "d")
            await ada.shows(after)
            before = after
        await ada.settled()
    await ada.audit()
    await device.ok("resign", race=race)
    await ada.follow("Replay Ada's game")
    await ada.page.get_by_role("slider").fill(str(len(steps)))
    await ada.shows(before)


async def test_a_game_that_the_page_does_not_know_is_not_shown_as_another(server, visit, wire):
    device, ada = await wire(server, "Ada"), await visit()
    race = (await device.ok("create", game="yukon"))["race"]

    async def from_an_older_server(route):
        listed = await (await route.fetch(url=f"{server.url}/api/games")).json()
        listed["games"] = [game for game in listed["games"] if game["game"] != "yukon"]
        await route.fulfill(json=listed)

    await ada.page.route("**/api/games", from_an_older_server)
    await ada.page.goto(f"{server.url}/r/{race}")
    await ada.sees("This page does not know the game “yukon”")

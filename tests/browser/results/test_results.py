"""What a race's results say, and what showing them costs the server."""

import json
import re

from playwright.async_api import expect

from soliracer_server.core import limits
from soliracer_server.house_bots.playing import STYLES
from soliracer_server.races.editing import editing
from tests.browser.visitor import ONE_BROWSER, PHONE, known
from tests.support.vectors import WINS

pytestmark = ONE_BROWSER

GAME = "forty-thieves-3"
SEED, MOVES = WINS[GAME]["seed"], WINS[GAME]["moves"]


async def test_the_chart_asks_for_the_past_once_and_then_follows_the_standings(server, visit, wire):
    ada = await wire(server, "Ada")
    code = (await ada.ok("create", seed=SEED, countdown_s=0))["race"]
    await ada.ok("start", race=code)
    await ada.play(code, MOVES[:2])
    ben = await visit()
    sent = ben.requests()
    await ben.page.goto(f"{server.url}/r/{code}")
    chart = ben.page.locator(".chart")
    await expect(chart).to_have_accessible_name(re.compile("Ada: 2$"))
    for seq, to in ((2, 5), (5, 10)):
        await ada.play(code, MOVES[seq:to], seq)
        score = known(GAME, to).view.score
        await expect(chart).to_have_accessible_name(re.compile(f"Ada: {score}$"))
    steps = re.findall(r"V([\d.]+)", await chart.locator("path").last.get_attribute("d"))
    assert steps == ["100", "75", "50", "25", "0"]
    assert [request["type"] for request in sent].count("progress") == 1


async def test_only_a_time_that_was_earned_is_shown(server, visit, wire):
    device = await wire(server, "Ada")
    code = (await device.ok("create", seed=SEED, countdown_s=0, time_limit_s=30))["race"]
    await device.ok("add_bot", race=code, level="medium")
    await device.ok("start", race=code)
    await device.play(code, MOVES[:1])
    await device.ok("resign", race=code)
    ada = await visit()
    await ada.remember(device.token)
    await ada.page.goto(f"{server.url}/r/{code}")
    await ada.sees("You came 2nd")
    await ada.sees("1 card, with 1 move. You reached that score at 0:0")
    times = ada.page.locator(".ranking td.tiebreak")
    bot = (await device.ok("watch", race=code))["standings"][0]
    paced_s = bot["score_seq"] * STYLES["medium"].move_ms // 1000
    assert 0 < paced_s <= bot["score_ms"] // 1000
    await expect(times).to_have_text([f"0:{bot['score_ms'] // 1000:02}", re.compile(r"0:0\d")])


async def test_a_record_has_no_part_for_those_who_never_started(server, clock, visit, wire):
    host, page_rows = await wire(server, "Ada"), limits.RECORD_PAGE_ROWS
    code = (await host.ok("create", mode="open", closes_in_s=3600, play=False))["race"]
    players = [f"player{number}" for number in range(2 * page_rows + 1)]
    async with editing(server.site, code) as edit:
        sql = "INSERT INTO players (id, name, bot, created_at) VALUES ($1, $1, FALSE, $2)"
        await edit.tx.execute_many(sql, [(player, clock()) for player in players])
        await edit.enter_all(players[: page_rows + 1])
        await edit.begin_everyone()
        await edit.enter_all(players[page_rows + 1 :])
    clock.offset += 3_600_000
    await host.event("race", state="finished")

    ben = await visit()
    await ben.page.goto(f"{server.url}/r/{code}")
    await ben.page.get_by_text("Fair play and more").click()
    links = ben.page.get_by_role("link", name="Record")
    await expect(links).to_have_text(["Record, part 1", "Record, part 2"])
    assert len(json.loads(await ben.download("Record"))["players"]) == 1


async def test_long_names_wrap_on_the_podium(server, visit, wire):
    ada, bo = await wire(server, "Maximiliana Featherstonehaugh"), await wire(server, "W" * 32)
    code = (await ada.ok("create", seed=SEED, countdown_s=0))["race"]
    await bo.ok("join", race=code)
    await ada.ok("start", race=code)
    await ada.play(code, MOVES[:2])
    for player in (ada, bo):
        await player.ok("resign", race=code)
    cy = await visit(f"{server.url}/r/{code}", **PHONE)
    names = cy.page.locator(".podium bdi")
    await expect(names).to_have_count(2)
    fit = "it => it.scrollWidth <= it.clientWidth && it.clientWidth <= it.closest('li').clientWidth"
    assert await names.evaluate_all(f"names => names.map({fit})") == [True, True]

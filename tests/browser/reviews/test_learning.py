import json
import re

from playwright.async_api import expect

from tests.browser.visitor import ONE_BROWSER
from tests.leagues.running import DAY_S
from tests.reviews.losing import LOST_GAME, hurry_reviews, position_after
from tests.support.club import Club
from tests.support.records import sample_record

pytestmark = ONE_BROWSER


async def test_lose_a_daily_and_win_it_from_its_review(server, clock, visit, wire, monkeypatch):
    hurry_reviews(monkeypatch)
    club = Club(None)
    club.server = server
    await club.stock_known_deals()
    device, moves = await wire(server, "Ada"), LOST_GAME
    league = await device.ok("create_league", name="Friday club", game="klondike")
    code = (await device.ok("daily", league=league["league"]))["race"]
    await device.ok("start", race=code)
    await device.play(code, moves)
    await device.ok("resign", race=code)
    clock.offset += DAY_S * 1000

    ada = await visit()
    await ada.remember(device.token)
    await ada.page.goto(f"{server.url}/r/{code}")
    await ada.follow("Review my game")
    await ada.sees("The search sees hidden cards")
    review = await device.ok("review", race=code)
    until, line = review["winnable_until"], review["line"]
    await ada.sees(f"Still winnable after move {until}")
    await ada.shows(position_after(moves[:until]))
    await ada.audit()
    await ada.press("The win")
    await ada.press("Forward")
    await ada.shows(position_after(moves[:until] + line[:1]))
    await ada.press("As played")

    await ada.press("Play from here")
    await ada.sees("To win:")
    await ada.press("Play it")
    await ada.shows(position_after(moves[:until] + line[:1]))
    await ada.settled()
    guided = (await ada.page.locator(".guide > p").inner_text()).removeprefix("To win: ")
    assert not re.search(r"pile \d", guided)
    await ada.page.keyboard.press("h")
    await ada.sees(f"Hint: {guided}")

    # Space draws, sooner or later once too often, and a draw cannot be undone.
    strayed_in = ada.page.url
    while not await ada.button("Back to the line").is_visible():
        await ada.page.keyboard.press("Space")
        await ada.settled()
    await ada.press("Back to the line")
    await expect(ada.page).not_to_have_url(strayed_in)
    await ada.sees("To win:")
    await ada.page.reload()
    await ada.button("Play it").evaluate(
        "(button, count) => { while (count--) button.click(); }", len(line) - 1
    )
    await expect(ada.page.get_by_text("You cleared the board").first).to_be_visible(timeout=120_000)


async def test_a_record_opens_from_a_file_and_a_bad_one_says_why(server, visit):
    ada = await visit(f"{server.url}/history")

    async def choose(data):
        file = {"name": "race.json", "mimeType": "application/json", "buffer": data}
        await ada.page.get_by_label("Record file").set_input_files(file)

    record = sample_record()
    text = json.dumps(record, ensure_ascii=False)
    for data, reason in (
        (text[:-9].encode(), "It is not valid JSON"),
        (b'{"players": []}', "It is not a race's record"),
        (json.dumps(record | {"seed": "x"}).encode(), "The seed does not match"),
    ):
        await choose(data)
        await ada.sees(reason)
    await choose(text.encode("utf-16"))
    await ada.sees(f"Move 0 of {len(record['players'][0]['moves'])}")
    await ada.page.get_by_label("Game of").select_option(label="2. 李")
    await ada.sees("Move 0 of 60")
    await ada.page.get_by_label("Move", exact=True).fill("60")
    await ada.press("Play from here")
    await expect(ada.button("Hint")).to_be_visible()
    await expect(ada.page.locator(".tally > b")).to_have_text(str(record["players"][2]["score"]))
